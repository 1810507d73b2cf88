// Changes to the structure of a function, of the kinds that wrong passes make.
// Many of them happen to be right.

#ifndef ISOMER_FUZZ_MUTATORS_RESTRUCTURE_H
#define ISOMER_FUZZ_MUTATORS_RESTRUCTURE_H

#include "fuzz/generators/Draft.h"

namespace isomer {

/// Deletes, moves or duplicates an op, adds a promise, computes a value in
/// another way, or drops a guard. It may change nothing, or leave IR that does
/// not verify.
void restructure(Draft &d);

} // namespace isomer

#endif // ISOMER_FUZZ_MUTATORS_RESTRUCTURE_H
