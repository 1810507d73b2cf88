// Concrete extents and positions.

#ifndef ISOMER_SEMANTICS_CORE_SHAPE_H
#define ISOMER_SEMANTICS_CORE_SHAPE_H

#include "semantics/core/Type.h"

namespace isomer {

/// Extents, or a position.
using Shape = SmallVector<int64_t, 4>;

/// The number of positions, which saturates.
uint64_t volume(ArrayRef<int64_t> shape);
bool isInside(ArrayRef<int64_t> position, ArrayRef<int64_t> shape);
/// Steps to the next position in row-major order. False after the last.
bool nextPosition(llvm::MutableArrayRef<int64_t> position,
                  ArrayRef<int64_t> shape);
Shape positionAt(uint64_t offset, ArrayRef<int64_t> shape);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_SHAPE_H
