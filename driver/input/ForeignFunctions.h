// An unregistered op that looks like a function is one, such as IREE's
// `util.func`. It is held as a `func.func`, with its returns and its calls, and
// gets its own name back before another program sees it.

#ifndef ISOMER_DRIVER_INPUT_FOREIGNFUNCTIONS_H
#define ISOMER_DRIVER_INPUT_FOREIGNFUNCTIONS_H

#include "mlir/IR/BuiltinOps.h"

namespace isomer {

void adoptForeignFunctions(mlir::ModuleOp module);
/// A copy as the user's dialect writes it, or null if that is how `op` is.
mlir::OwningOpRef<mlir::Operation *> withForeignFunctions(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_FOREIGNFUNCTIONS_H
