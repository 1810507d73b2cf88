// The machine that isomer runs on, through MLIR's JIT.

#ifndef ISOMER_ORACLES_NATIVE_HOST_HOST_H
#define ISOMER_ORACLES_NATIVE_HOST_HOST_H

#include "oracles/native/Platform.h"

namespace isomer {

/// `libraries` are the paths of the shared libraries with the user's kernels.
/// `optimizes` runs LLVM's -O2, whose faults would be none of the program's.
llvm::Expected<std::unique_ptr<Platform>>
createHost(llvm::ArrayRef<std::string> libraries, bool optimizes = false);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_HOST_HOST_H
