// The types that only some ops have a meaning for. The rules of the rest would
// take a small float for an integer, and a complex number for an array.

#ifndef ISOMER_SEMANTICS_RARETYPES_H
#define ISOMER_SEMANTICS_RARETYPES_H

#include "mlir/IR/Operation.h"

namespace isomer {

bool isRare(mlir::Type type);
/// The type of an operand or result that the op's rule would misread, or null.
mlir::Type findMisreadType(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_RARETYPES_H
