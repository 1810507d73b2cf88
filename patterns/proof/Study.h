// Decides one pattern: by tests of many instances, and then by their proofs.

#ifndef ISOMER_PATTERNS_PROOF_STUDY_H
#define ISOMER_PATTERNS_PROOF_STUDY_H

#include "patterns/instances/Matches.h"
#include "patterns/proof/Sampler.h"

namespace isomer::patterns {

/// What all studies of one pattern of the user's share.
struct Workbench {
  Checker &checker;
  Catalog &catalog;
  /// Null unless the pattern is compiled into a pass. Its PDL then says only
  /// what to try it on.
  Subject *pass;
  /// It ends the study of a pattern.
  double seconds;
};

class Study {
public:
  /// The pattern must outlive it.
  Study(const Workbench &bench, mlir::pdl::PatternOp pattern, Insight insight);

  /// A `different` or a `crashed` has its trials in the sampler. `seeds` may be
  /// the choices of instances that match.
  Result assess(ArrayRef<Choices> seeds = {});
  /// The wrong trials, with those that differ first.
  std::vector<Trial *> wrongTrials();

  const Workbench &bench;
  Matches matches;
  std::optional<PdlSubject> own;
  Sampler sampler;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_STUDY_H
