// Tests each stage of a deep program on operands of its own. From the inputs
// onwards, an array that both sides compute alike becomes an input.

#ifndef ISOMER_ORACLES_STRATEGY_FIRSTMISMATCH_H
#define ISOMER_ORACLES_STRATEGY_FIRSTMISMATCH_H

#include "oracles/strategy/StrategyOptions.h"
#include "semantics/core/Problem.h"

namespace isomer {

struct FirstMismatch {
  /// A stage of BEFORE in whose place AFTER computes another array on ordinary
  /// operands, and from which both go on alike. Its operands were free, so the
  /// program may never give it those.
  const Stage *stage = nullptr;
  /// Names that one, or else the first that differs on any operands.
  std::string description;
  /// Each output has been proved or tested from the stages before it.
  bool isComplete = false;
  /// Which stages have been proved alone, and which have not.
  std::string progress = {};
};

FirstMismatch findFirstMismatch(const Problem &problem,
                                const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_FIRSTMISMATCH_H
