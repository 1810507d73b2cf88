// Guesses the conditions on which a proof is easier for each value apart.

#ifndef ISOMER_ORACLES_SEARCH_CASESPLITS_H
#define ISOMER_ORACLES_SEARCH_CASESPLITS_H

#include "semantics/core/Problem.h"

namespace isomer {

/// The oldest condition on which only AFTER branches, between reductions or
/// arrays with freedom. One that has freedom itself has no value to assume.
Term findBranch(const Problem &problem);

/// The first comparison of sizes that a `select` in `terms` depends on.
Term findCase(ArrayRef<Term> terms);

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_CASESPLITS_H
