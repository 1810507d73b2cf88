// Finds the op that keeps a deep program from being proved. From the inputs
// onwards, an array that both sides are proved to compute becomes an input.

#ifndef ISOMER_ORACLES_DIVERGENCE_H
#define ISOMER_ORACLES_DIVERGENCE_H

#include "oracles/Ladder.h"

namespace isomer {

/// A phrase that names the first array of BEFORE in whose place AFTER computes
/// another, with an element that differs. Its operands were free, so the
/// program may never give it those. Empty if there is none.
std::string findDivergence(const Problem &problem,
                           const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_DIVERGENCE_H
