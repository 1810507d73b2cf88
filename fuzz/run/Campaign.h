// What a run fuzzes: one transformation, or the list in a campaign file.

#ifndef ISOMER_FUZZ_RUN_CAMPAIGN_H
#define ISOMER_FUZZ_RUN_CAMPAIGN_H

#include "driver/Recipe.h"
#include "fuzz/generators/ProgramGenerator.h"

namespace isomer {

struct FuzzTarget {
  static llvm::Expected<FuzzTarget> create(Recipe recipe, Options options,
                                           std::vector<std::string> dialects);

  /// Whether some programs suit both.
  bool overlaps(const FuzzTarget &other) const;

  /// Fit for a file name, and the same in every run.
  std::string name;
  Recipe recipe;
  Setup setup;
  /// Empty for every dialect.
  std::vector<std::string> topics;
  ProgramGenerator generator;
  /// Its share of the run.
  double weight = 1;
};

using Campaign = std::vector<FuzzTarget>;

/// One target, or for PDL one for each pattern, so that each has its turn and
/// its own counts.
llvm::Error addTargets(Campaign &campaign, const Recipe &recipe,
                       const Options &options,
                       const std::vector<std::string> &dialects,
                       double weight = 1);

/// Each entry takes what it does not set from the other arguments.
llvm::Expected<Campaign> readCampaign(StringRef path, const Recipe &recipe,
                                      const Options &options,
                                      ArrayRef<std::string> dialects);

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_CAMPAIGN_H
