// From the llvm dialect to a program for AArch64.

#ifndef ISOMER_ORACLES_NATIVE_QEMU_LINK_H
#define ISOMER_ORACLES_NATIVE_QEMU_LINK_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace isomer {

/// An object file. LLVM aborts on what it cannot select, so call this in a
/// worker.
llvm::Expected<std::string> emitObject(mlir::ModuleOp module, bool hasSME2);

/// The executable of an object file and the guest.
llvm::Expected<std::string> linkWithGuest(llvm::StringRef object);
/// That of the probes and the guest.
llvm::StringRef probesExecutable();

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_QEMU_LINK_H
