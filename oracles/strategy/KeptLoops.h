// The steps that take loops as loops, where they have no summary.

#ifndef ISOMER_ORACLES_STRATEGY_KEPTLOOPS_H
#define ISOMER_ORACLES_STRATEGY_KEPTLOOPS_H

#include "oracles/strategy/Steps.h"

namespace isomer {

/// These take an instance under TranslationConfig::keepsLoops.

/// Sets `hasWitness`, without which there is no verdict.
StepOutcome decideByInduction(const std::shared_ptr<Instance> &instance,
                              const StrategyOptions &step, bool &hasWitness);
/// A counterexample with many trips, if a few runs show one.
StepOutcome probeKeptLoops(const std::shared_ptr<Instance> &instance,
                           const StrategyOptions &step);
/// A counterexample, or else `tested` if some runs of full size agree.
StepOutcome runKeptLoops(const std::shared_ptr<Instance> &instance,
                         const StrategyOptions &step);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_KEPTLOOPS_H
