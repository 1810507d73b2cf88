// The user's PDL or PDLL patterns, as a pass.

#ifndef ISOMER_DRIVER_PIPELINE_PATTERNS_H
#define ISOMER_DRIVER_PIPELINE_PATTERNS_H

#include "driver/Options.h"

#include "mlir/Pass/Pass.h"

namespace isomer {

struct Patterns {
  /// `includes` are directories for the `#include`s of PDLL.
  static llvm::Expected<Patterns> read(StringRef path,
                                       ArrayRef<std::string> includes);
  /// The error says why they cannot be applied.
  llvm::Error check(const Options &options) const;
  /// Once they are checked: each on its own, with its name.
  std::vector<std::pair<std::string, Patterns>>
  split(const Options &options) const;

  std::string file;
  /// A module of PDL.
  std::string text;
};

/// Applies the patterns, and no constant folder, to each op of the input at
/// most once.
std::unique_ptr<mlir::Pass> createPatternsPass(std::string patterns);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_PATTERNS_H
