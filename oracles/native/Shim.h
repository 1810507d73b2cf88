// Makes a function that is already in the llvm dialect callable as it once was.

#ifndef ISOMER_ORACLES_NATIVE_SHIM_H
#define ISOMER_ORACLES_NATIVE_SHIM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace isomer {

/// A copy of the module of `lowered`, in which a func.func of this type has its
/// name and calls it. The error says why that cannot be done.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
createShim(mlir::FunctionOpInterface lowered, mlir::FunctionType type);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_SHIM_H
