// AArch64 with SME, under QEMU's user-mode emulation.

#ifndef ISOMER_ORACLES_NATIVE_QEMU_QEMU_H
#define ISOMER_ORACLES_NATIVE_QEMU_QEMU_H

#include "oracles/native/Platform.h"

namespace isomer {

/// `emulator` is a path, or a name to find on the PATH. This runs the
/// self-test.
llvm::Expected<std::unique_ptr<Platform>> createQemu(llvm::StringRef emulator);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_QEMU_QEMU_H
