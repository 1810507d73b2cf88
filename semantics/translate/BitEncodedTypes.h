// The types that only some ops have a meaning for. The rules of the rest would
// take a small float or a complex number for the integer of its bits.

#ifndef ISOMER_SEMANTICS_TRANSLATE_BITENCODEDTYPES_H
#define ISOMER_SEMANTICS_TRANSLATE_BITENCODEDTYPES_H

#include "mlir/IR/Operation.h"

namespace isomer {

bool isBitEncoded(mlir::Type type);
/// The type of an operand or result that the op's rule would misread, or null.
mlir::Type findMisreadType(mlir::Operation *op);

/// Whether the op is on small floats, and is computed on them in f32.
bool computesInF32(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_BITENCODEDTYPES_H
