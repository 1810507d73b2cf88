// Affine maps, over unbounded integers.

#ifndef ISOMER_SEMANTICS_DIALECTS_AFFINE_H
#define ISOMER_SEMANTICS_DIALECTS_AFFINE_H

#include "semantics/core/Builder.h"

#include "mlir/IR/AffineMap.h"

namespace isomer {

/// The results of `map` on sizes: its dimensions, then its symbols.
Scalars applyMap(Builder &b, mlir::AffineMap map, Index operands);

} // namespace isomer

#endif // ISOMER_SEMANTICS_DIALECTS_AFFINE_H
