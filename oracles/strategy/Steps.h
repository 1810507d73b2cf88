// A strategy is a table of steps, which run in turn until one decides.

#ifndef ISOMER_ORACLES_STRATEGY_STEPS_H
#define ISOMER_ORACLES_STRATEGY_STEPS_H

#include "oracles/strategy/Decision.h"
#include "oracles/strategy/StrategyOptions.h"

namespace isomer {

/// A decision, or why the next step is needed.
struct StepOutcome {
  StepOutcome(Decision decision) : decision(std::move(decision)) {}
  StepOutcome(std::string remark) : remark(std::move(remark)) {}
  StepOutcome(const char *remark) : remark(remark) {}
  StepOutcome(const ProofAttempt &attempt);
  /// The decision if there is one.
  StepOutcome(std::optional<Decision> decision, std::string remark)
      : decision(std::move(decision)), remark(std::move(remark)) {}

  std::optional<Decision> decision;
  std::string remark;
};

/// A share of the work that is left, or else a fixed amount that is small
/// enough to be granted even if less is left.
struct StepBudget {
  double share = 1;
  std::optional<double> seconds = std::nullopt;
};

template <typename Owner>
struct Step {
  llvm::StringLiteral name;
  /// Null if it always applies.
  bool (Owner::*applies)() const;
  StepBudget budget;
  StepOutcome (Owner::*run)(const StrategyOptions &);
};

/// `run` gets the options with the step's own deadline.
std::optional<Decision>
runStep(StringRef name, StepBudget budget, const StrategyOptions &options,
        llvm::function_ref<StepOutcome(const StrategyOptions &)> run);

template <typename Owner, size_t Count>
std::optional<Decision> runSteps(Owner &owner,
                                 const Step<Owner> (&steps)[Count],
                                 const StrategyOptions &options) {
  for (const Step<Owner> &step : steps)
    if (!step.applies || (owner.*step.applies)())
      if (std::optional<Decision> decision = runStep(
              step.name, step.budget, options, [&](const StrategyOptions &own) {
                return (owner.*step.run)(own);
              }))
        return decision;
  return std::nullopt;
}

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_STEPS_H
