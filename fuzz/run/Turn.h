// One worker's time on one target.

#ifndef ISOMER_FUZZ_RUN_TURN_H
#define ISOMER_FUZZ_RUN_TURN_H

#include "fuzz/engine/Fuzzer.h"
#include "fuzz/run/Campaign.h"
#include "fuzz/run/Stats.h"
#include "support/Shared.h"

namespace isomer {

/// All that a run has learnt about one target. A worker has a copy, and shares
/// the tally.
struct Ledger {
  /// A cause of lost workers.
  struct Hazard {
    /// The names of the ops that it needs.
    std::vector<std::string> ops;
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
  uint64_t lastTurn = 0;
};

/// What a worker leaves behind, even if it dies.
struct Slate {
  StringRef program() const { return {text, size}; }

  char text[maxProgramBytes];
  size_t size;
  uint64_t numDrawn;
};

/// A worker's messages begin with one of these. A program, or an id, follows.
enum class News : char { Novel = 'n', Suspect = 's' };

struct Turn {
  /// Runs libFuzzer until the turn is over, or there is a suspect.
  void run(const Channel &channel) const;

  const Target &target;
  const Ledger &ledger;
  Slate &slate;
  ArrayRef<std::string> seeds;
  /// The folder of the target's corpus, or empty.
  std::string corpus;
  uint64_t seed;
  uint64_t maxPrograms;
  Deadline deadline;
};

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_TURN_H
