// The interpreter makes one NaN only, and an enclosure knows no single bits. So
// no run can judge an integer that is made of them.

#ifndef ISOMER_ORACLES_TESTING_NANBITS_H
#define ISOMER_ORACLES_TESTING_NANBITS_H

#include "semantics/core/Problem.h"

namespace isomer {

/// Whether an integer output of AFTER is not the very term of BEFORE's, and
/// changes on some input if arithmetic makes another NaN.
bool showsBitsOfNaN(const Problem &problem, uint64_t seed);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_NANBITS_H
