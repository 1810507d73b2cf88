// Decides a pair that passes on separate buffers, where its memrefs may
// overlap.

#ifndef ISOMER_ORACLES_STRATEGY_OVERLAPS_H
#define ISOMER_ORACLES_STRATEGY_OVERLAPS_H

#include "oracles/strategy/Vscales.h"

namespace isomer {

/// If an overlap is only tested, the verdict is `bounded` by there being none.
Decision decideOverlap(Instantiate instantiate, const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_OVERLAPS_H
