// Interval arithmetic on terms. Rounding is monotonic, so the ends of a result
// are the op itself on ends of its operands.

#ifndef ISOMER_ORACLES_TESTING_RANGE_H
#define ISOMER_ORACLES_TESTING_RANGE_H

#include "semantics/core/Scalar.h"

namespace isomer {

/// Bounds are computed in f64.
inline Scalar wide(Scalar x) { return convert(x, Type::f64()); }

struct Range {
  /// A float lies between these, with -0 below +0; both are NaN if it must be
  /// NaN. For any other type, both are its usual value.
  Scalar low, high;
  /// A float may also be NaN. Any other type may have any value.
  Scalar isUnsure;

  /// The number of ops that may be reassociated with a user of this value.
  unsigned chainLength = 0;
  /// Their result on the magnitudes of their operands, in f64.
  Scalar chainMagnitude;
  /// The result of a product that may be fused into a sum.
  bool isFusible = false;

  static Range of(Scalar low, Scalar high, Scalar isUnsure);
  static Range point(Scalar value);
  bool isPlainlyPoint() const {
    return low.value == high.value && isUnsure.value->isFalse();
  }

  /// The greatest magnitude in the range, in f64.
  Scalar magnitude() const;
  Scalar contains(Scalar value) const;
  /// Whether the range is about as wide as its value.
  Scalar isVague() const;
  /// This range, or every value where `condition` holds.
  Range anythingIf(Scalar condition) const;
};

/// The range of `head` applied to any values in the ranges of `operands`.
Range encloseOp(const Head &head, ArrayRef<Range> operands);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_RANGE_H
