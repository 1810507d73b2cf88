// The sizes that are worth a test, since the program names them.

#ifndef ISOMER_SEMANTICS_TRANSLATE_LANDMARKS_H
#define ISOMER_SEMANTICS_TRANSLATE_LANDMARKS_H

#include "mlir/IR/Operation.h"

#include <set>

namespace isomer {

/// Adds the op's integer constants, and how far its types can count.
void addLandmarks(mlir::Operation *op, std::set<int64_t> &landmarks);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_LANDMARKS_H
