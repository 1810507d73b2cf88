// The types that only some ops have a meaning for. The rules of the rest would
// take a small float or a complex number for the integer of its bits.

#ifndef ISOMER_SEMANTICS_RARETYPES_H
#define ISOMER_SEMANTICS_RARETYPES_H

#include "mlir/IR/Operation.h"

namespace isomer {

bool isRare(mlir::Type type);
/// The type of an operand or result that the op's rule would misread, or null.
mlir::Type findMisreadType(mlir::Operation *op);

/// Whether the op's rule serves small floats once they are widened to f32. Its
/// result is exact there, or has digits enough to be rounded a second time.
bool computesInF32(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_RARETYPES_H
