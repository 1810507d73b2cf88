// What a flag of an opt program is for. Its name alone never decides that it is
// no pass: `--mlir-to-bgv` is one.

#ifndef ISOMER_DRIVER_PIPELINE_FLAGS_H
#define ISOMER_DRIVER_PIPELINE_FLAGS_H

#include "driver/pipeline/Toolchain.h"

namespace isomer {

enum class FlagKind : uint8_t {
  /// Or it is unknown, and then the program has to say so.
  Pass,
  /// It is only about reading, printing or verifying.
  Idle,
  LoadsCode,
  /// Any other that the user's program lists.
  Setting,
};

/// `name` is without its dashes and its value.
FlagKind kindOfFlag(llvm::StringRef name, const Toolchain &tools);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_FLAGS_H
