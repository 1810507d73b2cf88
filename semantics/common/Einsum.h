// Einstein's notation for a sum of products, such as `ij,jk->ik`.

#ifndef ISOMER_SEMANTICS_COMMON_EINSUM_H
#define ISOMER_SEMANTICS_COMMON_EINSUM_H

#include "semantics/common/Dimensions.h"

namespace isomer {

class Einsum {
public:
  /// As in NumPy, `...` stands for the dimensions that have no letter, an
  /// extent of 1 is stretched, and the result may be left implicit.
  Einsum(Builder &b, StringRef equation, ArrayRef<NumberArray> operands);

  /// Those of the result, and of the dimensions that are summed over.
  Scalars extents, steps;
  SmallVector<Number> factorsAt(Index position, Index step) const;
  void requireNoBroadcast(Builder &b) const;

private:
  SmallVector<NumberArray> operands;
  /// For each operand, the places of its dimensions in `extents` and `steps`.
  SmallVector<Dimensions> places;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_EINSUM_H
