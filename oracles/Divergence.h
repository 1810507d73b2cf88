// Tests each stage of a deep program on operands of its own. From the inputs
// onwards, an array that both sides compute alike becomes an input.

#ifndef ISOMER_ORACLES_DIVERGENCE_H
#define ISOMER_ORACLES_DIVERGENCE_H

#include "oracles/Ladder.h"

namespace isomer {

struct Divergence {
  /// A stage of BEFORE in whose place AFTER computes another array on ordinary
  /// operands, and from which both go on alike. Its operands were free, so the
  /// program may never give it those.
  const Stage *stage = nullptr;
  /// Names that one, or else the first that differs on any operands.
  std::string description;
  /// Each output has been proved or tested from the stages before it.
  bool isComplete = false;
};

Divergence findDivergence(const Problem &problem, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_DIVERGENCE_H
