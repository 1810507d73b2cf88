// `isomer prove`: are the patterns of these files right for every program?

#ifndef ISOMER_PATTERNS_PROVE_H
#define ISOMER_PATTERNS_PROVE_H

#include "driver/Commands.h"

namespace isomer::patterns {

struct ProveSettings {
  std::vector<std::string> paths, includes;
  /// Where to write the one file with its guards, or empty.
  std::string repairPath = {};
};

/// If `recipe` has passes, the patterns are compiled into those. The error is a
/// fault of the command line, or says that the repair was not written.
llvm::Error provePatterns(const ProveSettings &settings, const Recipe &recipe,
                          Options options, RecipeReport report);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROVE_H
