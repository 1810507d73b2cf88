// What the RUN lines of a lit test do to its IR.

#ifndef ISOMER_DRIVER_LIT_SCRIPT_H
#define ISOMER_DRIVER_LIT_SCRIPT_H

#include "driver/Result.h"
#include "driver/pipeline/Toolchain.h"

namespace isomer {

/// A chain of opt programs that begins with the test's own file.
struct LitRun {
  RunLine run;
  /// Where the file is split, if it is.
  std::string marker;
  bool verifiesDiagnostics = false;
  /// Why isomer cannot do the same, if it cannot.
  std::string obstacle;
};

/// Each distinct one, also if it has no pass. Any command whose name ends in
/// `opt` counts, and one that is called as the opt program is.
std::vector<LitRun> findLitRuns(StringRef path, StringRef text,
                                const Toolchain &tools);

} // namespace isomer

#endif // ISOMER_DRIVER_LIT_SCRIPT_H
