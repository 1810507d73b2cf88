// Decides a pair that passes on separate buffers, where its memrefs may
// overlap.

#ifndef ISOMER_ORACLES_OVERLAPS_H
#define ISOMER_ORACLES_OVERLAPS_H

#include "oracles/Survey.h"

namespace isomer {

/// If an overlap is only tested, the verdict is `bounded` by there being none.
Decision decideOverlap(Instantiate instantiate, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_OVERLAPS_H
