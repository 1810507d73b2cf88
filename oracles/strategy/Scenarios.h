// Callers and callees are hostile: callees keep buffers and may not return, and
// memrefs overlap. Each of these is a scenario of its own, after the one
// without any, so that proofs stay short and a counterexample has no more of
// them than it needs.

#ifndef ISOMER_ORACLES_STRATEGY_SCENARIOS_H
#define ISOMER_ORACLES_STRATEGY_SCENARIOS_H

#include "oracles/strategy/Vscales.h"

namespace isomer {

/// Decides one scenario, such as `decideForAllVscales`.
using Decide =
    llvm::function_ref<Decision(Instantiate, const StrategyOptions &)>;

/// The weakest of the decisions. If `isBrief`, `decide` is all that is done.
Decision acrossScenarios(Instantiate instantiate,
                         const StrategyOptions &options, Decide decide,
                         bool isBrief);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_SCENARIOS_H
