// The rules that math shares with llvm's intrinsics.

#ifndef ISOMER_SEMANTICS_COMMON_MATHOPS_H
#define ISOMER_SEMANTICS_COMMON_MATHOPS_H

#include "semantics/common/Arithmetic.h"

namespace isomer {

/// A transcendental may be off by `ulps`, or by any amount under `afn`.
inline Scalar approximate(Builder &b, mlir::Operation *op, Scalar result,
                          Scalar ulps) {
  return allowsApproximation(op) ? nondet(result, Anything)
                                 : withinUlps(b, result, ulps);
}

template <MathFunction Function, typename... Operands>
Scalar libm(Translator &b, mlir::Operation *op, Operands... x) {
  return withFastMath(b, op, {x...}, [&](ArrayRef<Scalar> v) {
    return approximate(b, op, math(Function, v), b.constant(Type::f64(), 4));
  });
}

/// The rule of an op that is `Compute` of its operand.
template <Scalar (*Compute)(Scalar)>
Scalar unary(Translator &b, mlir::Operation *op, Scalar x) {
  return withFastMath(b, op, x,
                      [](ArrayRef<Scalar> v) { return Compute(v[0]); });
}

template <Rounding Mode>
Scalar rounded(Scalar x) {
  return round(x, Mode);
}

inline Scalar squareRoot(Translator &b, mlir::Operation *op, Scalar x) {
  return nondet(floatOp<Op::Sqrt>(b, op, x),
                allowsApproximation(op) ? Anything : 0);
}

inline Scalar signCopy(Translator &b, mlir::Operation *op, Scalar x, Scalar y) {
  return withFastMath(b, op, {x, y},
                      [](ArrayRef<Scalar> v) { return copySign(v[0], v[1]); });
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_MATHOPS_H
