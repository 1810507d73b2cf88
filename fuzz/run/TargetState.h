// All that a run has learnt about one target.

#ifndef ISOMER_FUZZ_RUN_TARGETSTATE_H
#define ISOMER_FUZZ_RUN_TARGETSTATE_H

#include "fuzz/engine/Coverage.h"
#include "fuzz/run/Stats.h"
#include "support/Shared.h"

namespace isomer {

/// A worker has a copy, and shares the tally.
struct TargetState {
  /// A cause of lost workers, or of suspects in an opt program.
  struct Hazard {
    /// The names of the ops that it needs, once it is reduced.
    std::optional<std::vector<std::string>> ops;
    /// The programs that could have been checked in the time that it took.
    uint64_t cost = 0;
  };
  struct Tally {
    CountsOf<std::atomic<uint64_t>> counts;
    Coverage coverage;
    std::atomic<size_t> nextPending;
  };

  uint64_t numDrawn() const;
  /// Whether a suspect of this id is to be looked into. Two bugs may look alike
  /// until they are reduced, so that happens again, ever more rarely.
  bool isDue(const std::string &id) const;
  /// Whether it may meet a hazard that has had its share of the run.
  bool avoids(mlir::ModuleOp program) const;

  Shared<Tally> tally;
  /// The seeds and the old corpus. Each is checked once, as it is.
  std::vector<std::string> pending;
  /// How many programs had been drawn when each id was last looked into.
  std::map<std::string, uint64_t> triaged;
  std::map<std::string, Hazard> hazards;
  /// A crash was not confirmed, so a pass may remember earlier programs.
  bool needsFreshPasses = false;
  double seconds = 0;
  /// How many programs the last worker drew.
  uint64_t lastSlice = 0;
};

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_TARGETSTATE_H
