// Connects a module's functions to kernels, in the ABI that each kernel has.

#ifndef ISOMER_ORACLES_NATIVE_HOST_EXTERNALCALLS_H
#define ISOMER_ORACLES_NATIVE_HOST_EXTERNALCALLS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace isomer {

inline constexpr llvm::StringLiteral mlpName = "mlp_external";

inline constexpr llvm::StringLiteral cInterfacePrefix = "_mlir_ciface_";

/// `exported` are the symbols of the user's libraries. The error names a
/// function that nothing defines.
llvm::Error bindExternalCalls(mlir::ModuleOp module,
                              const llvm::StringSet<> &exported);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_HOST_EXTERNALCALLS_H
