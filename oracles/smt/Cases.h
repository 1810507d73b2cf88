// AFTER may compute an array in two ways and pick one at run time, as a kernel
// with a fallback does. Reductions and marks are matched one to one, so each
// way is proved on its own.

#ifndef ISOMER_ORACLES_SMT_CASES_H
#define ISOMER_ORACLES_SMT_CASES_H

#include "oracles/smt/Solver.h"
#include "semantics/core/Problem.h"

namespace isomer {

/// False too if AFTER has no such branch.
bool proveByCases(const Problem &problem, Solver &solver);

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_CASES_H
