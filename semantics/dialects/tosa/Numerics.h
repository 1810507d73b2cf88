// TOSA's rules for integers and for the precision of floats.

#ifndef ISOMER_SEMANTICS_DIALECTS_TOSA_NUMERICS_H
#define ISOMER_SEMANTICS_DIALECTS_TOSA_NUMERICS_H

#include "semantics/dialects/tosa/Tosa.h"

namespace isomer::tosa {

/// Integers are signed, except for `uiN` and for booleans.
bool isSigned(mlir::Value value);

/// `x op y`; on integers it must not overflow. `op` is Add or Sub.
Scalar checked(Builder &b, Op op, Scalar x, Scalar y, bool isSigned = true);

/// Whether the signed `x` is in the range of `type`.
Scalar fits(Scalar x, Type type, bool isSigned);
/// The value of `type` that is nearest to the signed `x`.
Scalar saturate(Scalar x, Type type, bool isSigned);

/// (value * multiplier) >> shift, rounded, in a type that holds the product.
Scalar scale(Scalar value, Scalar multiplier, Scalar shift,
             bool roundsTwice = false);

/// A zero point, which must be 0 unless it has 8 bits.
Scalar zeroPoint(Translator &b, mlir::Value tensor);

/// Makes the elements of one operand ready for a sum of products: in the
/// accumulator's type, less their zero point.
struct Factor {
  Factor(Translator &b, mlir::Value operand, mlir::Value zeroPoint,
         Type accumulator);
  Scalar operator()(Scalar element) const;

  Builder &b;
  Scalar zeroPoint;
  Type accumulator;
  bool isSigned;
};

/// Min or Max as `maximum`, `clamp` and their reductions compute it.
struct Extremum {
  Extremum(Op op, mlir::Value operand, NanPropagationMode nanMode);

  Scalar operator()(Builder &b, Scalar x, Scalar y) const;
  /// The value that loses to every other.
  Scalar neutral(Builder &b, Type type) const;
  /// A zero or subnormal result may be either zero.
  static Scalar finish(Builder &b, Scalar result);

  Op op;
  bool isSigned, ignoresNaN;
};

/// A nondet of TOSA's precision rules, which --fp=exact leaves out.
Scalar allow(Builder &b, Scalar x, unsigned freedom);
/// An operand, which may be flushed to zero if it is subnormal.
Scalar flushable(Builder &b, Scalar x);
/// A result within `ulps` units of precision, plus `absolute`. Both are f64.
Scalar within(Builder &b, Scalar result, Scalar ulps, Scalar absolute);
/// max(|x|, the least normal number), in f64.
Scalar magnitude(Scalar x);
/// The greatest of those in `input`. A NaN counts as infinite.
Scalar largestMagnitude(Builder &b, Array input);

/// The result of a sum over `extents`, with the error that TOSA allows a dot
/// product. `term` bounds the magnitude of each term, in f64.
Scalar dotProductBound(Builder &b, Scalar result, Type accumulator,
                       Index extents, function_ref<Scalar(Index)> term,
                       std::optional<Scalar> bias = std::nullopt);

} // namespace isomer::tosa

#endif // ISOMER_SEMANTICS_DIALECTS_TOSA_NUMERICS_H
