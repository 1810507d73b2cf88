// Decides a pair of functions from the programs that they become: one for each
// vector length, and more where a loop needs a bound.

#ifndef ISOMER_ORACLES_STRATEGY_VSCALES_H
#define ISOMER_ORACLES_STRATEGY_VSCALES_H

#include "oracles/strategy/Strategy.h"

namespace isomer {

using Instantiate =
    llvm::function_ref<std::shared_ptr<Instance>(const TranslationConfig &)>;

/// The weakest of the decisions at each vector length. One is enough unless
/// `isScalable` holds once it is made.
Decision acrossVscales(llvm::function_ref<Decision(int64_t vscale)> decideAt,
                       const bool &isScalable);

/// The full check of one scenario.
Decision decideForAllVscales(Instantiate instantiate,
                             const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_VSCALES_H
