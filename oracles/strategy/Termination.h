// The loops that were unrolled to a bound and assumed to end there.

#ifndef ISOMER_ORACLES_STRATEGY_TERMINATION_H
#define ISOMER_ORACLES_STRATEGY_TERMINATION_H

#include "oracles/strategy/Strategy.h"

namespace isomer {

std::vector<Bound> tripBounds(const Instance &instance);
/// Of two bounds on one thing, the tighter stays.
void addBound(std::vector<Bound> &bounds, const Bound &bound);

/// Whether they are shown to end within their bounds on every input.
bool endsWithinBounds(Instance &instance, StrategyOptions options);
/// A bound must not hide that AFTER goes on and on where BEFORE has no such
/// loop. The verdict is then `unknown`.
std::optional<Decision> findEndlessAfter(Instance &instance,
                                         StrategyOptions options);

/// Runs that do not end are no evidence, and must not hide this: an input on
/// which BEFORE is soon done, and a summarised loop of AFTER is without end.
bool hasEndlessFold(const Problem &problem, const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_TERMINATION_H
