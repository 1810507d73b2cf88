#include "oracles/strategy/Steps.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

StepOutcome::StepOutcome(const ProofAttempt &attempt)
    : remark(attempt.obstacle) {
  if (attempt)
    decision = Decision::proved(*attempt.proof);
}

std::optional<Decision>
isomer::runStep(StringRef name, StepBudget budget,
                const StrategyOptions &options,
                llvm::function_ref<StepOutcome(const StrategyOptions &)> run) {
  StrategyOptions own = options.within(name);
  double granted =
      budget.seconds.value_or(options.deadline.remaining() * budget.share);
  own.deadline = options.deadline.after(granted);
  StepOutcome outcome = run(own);
  if (!own.inspection.traces)
    return std::move(outcome.decision);

  std::string text = outcome.remark;
  if (const std::optional<Decision> &decision = outcome.decision)
    text = nameOf(decision->verdict).str() +
           (decision->reason.empty() ? "" : ": ") + decision->reason;
  else if (own.deadline.hasPassed())
    text += "; its budget is spent";
  own.trace(llvm::formatv("{0:F3} s of {1:F2} s: {2}", own.deadline.elapsed(),
                          granted, text));
  return std::move(outcome.decision);
}
