// Events under conditions make a sequence that depends on the input. This gives
// two programs the same list of events, so that they can be compared one by
// one.

#ifndef ISOMER_SEMANTICS_MACHINE_EVENTMATCHING_H
#define ISOMER_SEMANTICS_MACHINE_EVENTMATCHING_H

#include "semantics/core/Builder.h"

namespace isomer {

/// Afterwards, an event of each side happens where the other's does if the
/// sequences agree. Its arguments are poison where it does not happen.
void alignEvents(Builder &b, Program &before, Program &after);

/// An array to stand in for `like` where there is nothing to compare.
Array absent(Builder &b, Array like);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_EVENTMATCHING_H
