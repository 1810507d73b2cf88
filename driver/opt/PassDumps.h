// What an opt program does step by step, as its debugging flags show it.

#ifndef ISOMER_DRIVER_OPT_PASSDUMPS_H
#define ISOMER_DRIVER_OPT_PASSDUMPS_H

#include "driver/opt/Opt.h"

namespace isomer {

struct PassDumps {
  /// The whole module after a pass.
  struct Dump {
    /// Gives `module` these contents.
    mlir::LogicalResult replace(mlir::ModuleOp module) const;

    std::string pass, program;
  };
  /// A pattern that was tried. The log does not say whether it applied.
  struct Attempt {
    /// The number of the dump that follows it.
    size_t dump;
    std::string pattern, op, location;
    bool isConversion;
  };

  std::vector<Dump> dumps;
  std::vector<Attempt> attempts;
  bool hasSucceeded;
};

/// With `maxAttempts`, no pattern is tried after so many, and none is listed.
/// There is no time limit, so call it in a worker.
PassDumps dumpPasses(const OptCommand &command, StringRef input,
                     std::optional<size_t> maxAttempts = std::nullopt);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_PASSDUMPS_H
