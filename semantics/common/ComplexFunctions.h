// The functions of complex numbers. No dialect states their accuracy, so each
// is its textbook value in f64, good to half of the type's digits, and anything
// for operands or results near the type's limits.

#ifndef ISOMER_SEMANTICS_COMMON_COMPLEXFUNCTIONS_H
#define ISOMER_SEMANTICS_COMMON_COMPLEXFUNCTIONS_H

#include "semantics/common/ComplexParts.h"

namespace isomer {

// clang-format off
enum class ComplexFunction : uint8_t {
  Abs, Angle, Atan2, Cbrt, Cos, Div, Exp, Expm1, Log, Log1p, Pow, Rsqrt, Sign, Sin, Sqrt, Tan, Tanh
};
// clang-format on

/// A real result is the real part. With `isAnything`, it has no accuracy.
Complex approximate(ComplexFunction function, ArrayRef<Complex> operands,
                    bool isAnything = false);

/// The textbook product, in which `step` computes each real op.
Complex multiply(Complex x, Complex y,
                 function_ref<Scalar(Op, Scalar, Scalar)> step);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_COMPLEXFUNCTIONS_H
