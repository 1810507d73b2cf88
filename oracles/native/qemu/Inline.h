// No call can pass a tile, and each function allocates as if ZA were its own.

#ifndef ISOMER_ORACLES_NATIVE_QEMU_INLINE_H
#define ISOMER_ORACLES_NATIVE_QEMU_INLINE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace isomer {

/// Makes the entry point of a Harness its only function.
llvm::Error inlineAll(mlir::ModuleOp module);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_QEMU_INLINE_H
