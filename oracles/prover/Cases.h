// AFTER may compute an array in two ways and pick one at run time, as a kernel
// with a fallback does. Reductions and nondets are matched one to one, so each
// way is proved on its own.

#ifndef ISOMER_ORACLES_PROVER_CASES_H
#define ISOMER_ORACLES_PROVER_CASES_H

#include "oracles/prover/Proof.h"

namespace isomer {

ProofAttempt proveByCases(const Problem &problem, Guesser &guesser,
                          Solver &solver);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_CASES_H
