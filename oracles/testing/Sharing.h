// An enclosure lets each use of a value make its own choice, and BEFORE makes
// only one. These find the runs that may agree only for that reason.

#ifndef ISOMER_ORACLES_TESTING_SHARING_H
#define ISOMER_ORACLES_TESTING_SHARING_H

#include "oracles/testing/Comparison.h"
#include "semantics/core/Problem.h"

namespace isomer {

/// Whether BEFORE gives one free value twice, and AFTER two that differ.
bool splitsAnOutput(const Problem &problem, Interpreter &interpreter);

/// Whether a result of `nsz` has several uses.
bool sharesAZeroSign(const Program &program);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_SHARING_H
