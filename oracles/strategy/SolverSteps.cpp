#include "oracles/strategy/SolverSteps.h"
#include "oracles/prover/Cases.h"
#include "oracles/search/Search.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

ProofAttempt SolverSteps::run(const StrategyOptions &options) {
  using S = SolverSteps;
  // Unrolling is sure to end, so the solver does not get long before it.
  // clang-format off
  static constexpr Step<S> steps[] = {
    // Name            Applies if         Budget            Does
    {"split-branches", &S::isSymbolic,    {},               &S::splitBranches},
    {"one-position",   &S::hasShortLoops, {.seconds = 0.3}, &S::brieflyAtOnePosition},
    {"each-position",  &S::hasShortLoops, {},               &S::atEachPosition},
    {"one-position",   nullptr,           {},               &S::atOnePosition},
    {"each-position",  &S::isSmall,       {},               &S::atEachPosition}};
  // clang-format on
  Solver own(problem.graph, options.deadline, options.deadline.remaining() / 2,
             options.solverOptions());
  llvm::SaveAndRestore use(solver, &own);
  std::optional<Decision> decision = runSteps(*this, steps, options);
  return decision ? ProofAttempt{decision->proof}
                  : ProofAttempt::failure(obstacle);
}

StepOutcome SolverSteps::atOnePosition(const StrategyOptions &step) {
  using S = SolverSteps;
  // clang-format off
  static constexpr Step<S> steps[] = {
    {"match-folds",  nullptr,           {}, &S::matchFolds},
    {"without-cuts", &S::hasCutChain,   {}, &S::withoutCuts},
    {"unroll-folds", &S::hasShortFolds, {}, &S::unrollFolds}};
  // clang-format on
  return {runSteps(*this, steps, step), obstacle};
}

StepOutcome SolverSteps::brieflyAtOnePosition(const StrategyOptions &step) {
  Solver brief(problem.graph, step.deadline, step.deadline.remaining(),
               step.solverOptions());
  llvm::SaveAndRestore use(solver, &brief);
  return atOnePosition(step);
}

StepOutcome SolverSteps::counted(const StrategyOptions &step,
                                 llvm::function_ref<ProofAttempt()> attempt) {
  solver->options.subject = step.path;
  solver->numAnswers = {};
  StepOutcome outcome = attempt();
  auto [unsat, sat, unknown] = solver->numAnswers;
  if (unsat + sat + unknown > 0)
    step.trace(llvm::formatv(
        "the solver said unsat {0}, sat {1} and unknown {2} times", unsat, sat,
        unknown));
  return outcome;
}

StepOutcome SolverSteps::proveAnew(const StrategyOptions &step,
                                   const Expansion &expansion) {
  Search search(problem.graph);
  return counted(step, [&] {
    return Prover(problem, search, expansion).prove(solver, onModel);
  });
}

StepOutcome SolverSteps::splitBranches(const StrategyOptions &step) {
  Search search(problem.graph);
  return counted(step, [&] { return proveByCases(problem, search, *solver); });
}

StepOutcome SolverSteps::matchFolds(const StrategyOptions &step) {
  StepOutcome outcome =
      counted(step, [&] { return prover.prove(solver, onModel); });
  obstacle = outcome.remark;
  return outcome;
}

StepOutcome SolverSteps::withoutCuts(const StrategyOptions &step) {
  return proveAnew(step, {});
}

StepOutcome SolverSteps::unrollFolds(const StrategyOptions &step) {
  return proveAnew(step, {unrollLimit(), /*isGround=*/false, step.deadline});
}

StepOutcome SolverSteps::atEachPosition(const StrategyOptions &step) {
  return proveAnew(step, {heavyWork, /*isGround=*/true});
}
