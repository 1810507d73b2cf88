// The steps of a proof that ask a solver. They run in a ProverWorker.

#ifndef ISOMER_ORACLES_STRATEGY_SOLVERSTEPS_H
#define ISOMER_ORACLES_STRATEGY_SOLVERSTEPS_H

#include "oracles/prover/Prover.h"
#include "oracles/strategy/Steps.h"

namespace isomer {

/// With loops, a fold of up to so many steps is written out.
inline constexpr int64_t longFold = 1024;
/// The scalar steps that a proof element by element may take: before the solver
/// is asked, and after it.
inline constexpr int64_t lightWork = 30'000, heavyWork = 4'000'000;

class SolverSteps {
public:
  /// `prover` has the normal form of `problem`, which is written out element by
  /// element if `isUnrolled`. The programs take `work` scalar steps.
  SolverSteps(const Problem &problem, Prover &prover, int64_t work,
              bool isUnrolled, Prover::OnModel onModel)
      : problem(problem), prover(prover), work(work), isUnrolled(isUnrolled),
        onModel(onModel) {}

  ProofAttempt run(const StrategyOptions &options);

private:
  bool isSymbolic() const { return !isUnrolled; }
  bool hasShortLoops() const {
    return isSymbolic() && problem.hasLoops() && work <= heavyWork;
  }
  bool isSmall() const {
    return isSymbolic() && !problem.hasLoops() && work <= lightWork;
  }
  bool hasCutChain() const { return prover.hasCutChain(); }
  int64_t unrollLimit() const {
    return problem.hasLoops() ? longFold : Normalizer::shortFold;
  }
  bool hasShortFolds() const {
    return isSymbolic() && prover.couldUnroll(unrollLimit());
  }

  StepOutcome splitBranches(const StrategyOptions &step);
  StepOutcome brieflyAtOnePosition(const StrategyOptions &step);
  StepOutcome atOnePosition(const StrategyOptions &step);
  StepOutcome atEachPosition(const StrategyOptions &step);
  StepOutcome matchFolds(const StrategyOptions &step);
  StepOutcome withoutCuts(const StrategyOptions &step);
  StepOutcome unrollFolds(const StrategyOptions &step);

  /// Adds the solver's answers to the outcome.
  StepOutcome counted(const StrategyOptions &step,
                      llvm::function_ref<ProofAttempt()> attempt);
  StepOutcome proveAnew(const StrategyOptions &step,
                        const Expansion &expansion);

  const Problem &problem;
  Prover &prover;
  int64_t work;
  bool isUnrolled;
  Prover::OnModel onModel;
  Solver *solver = nullptr;
  /// What `prover` last failed on.
  std::string obstacle;
};

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_SOLVERSTEPS_H
