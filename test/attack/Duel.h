// Runs both sides of a pair as machine code, on the same inputs. The semantics
// has no say in what they compute: it is asked only once they differ, and what
// it answers is counted by its reason.

#ifndef ISOMER_TEST_ATTACK_DUEL_H
#define ISOMER_TEST_ATTACK_DUEL_H

#include "driver/input/Source.h"

#include <set>

namespace isomer {

struct Duel {
  enum Outcome : uint8_t {
    /// One side could not be made into machine code, or BEFORE never ran.
    NotRun,
    Agrees,
    /// They differ only where BEFORE's own machine code depends on which passes
    /// have run: a fault of MLIR or LLVM.
    Miscompiled,
    Differs,
  };
  Outcome outcome = NotRun;
  /// The inputs and the difference, or why there was no run.
  std::string text = {};
  /// Why BEFORE allowed each other difference.
  std::set<std::string> excuses = {};
};

/// Both have a function @f, of one signature.
Duel duel(const Source &before, mlir::ModuleOp after, uint64_t seed);

} // namespace isomer

#endif // ISOMER_TEST_ATTACK_DUEL_H
