// Decides one problem: asks the oracles, the cheapest first.

#ifndef ISOMER_ORACLES_STRATEGY_STRATEGY_H
#define ISOMER_ORACLES_STRATEGY_STRATEGY_H

#include "oracles/prover/Prover.h"
#include "oracles/search/Search.h"
#include "oracles/strategy/FirstMismatch.h"
#include "oracles/strategy/Steps.h"
#include "oracles/testing/Tester.h"

namespace isomer {

class Strategy {
public:
  Strategy(const Problem &problem, const StrategyOptions &options);

  // In Strategy.cpp.

  enum Expectation : uint8_t { MayDiffer, SmallAndLikelyRight };
  /// A proof, a counterexample or vacuity. A proof still needs a witness.
  std::optional<Decision> settle(Expectation expectation = MayDiffer);
  /// The steps that prove, alone.
  std::optional<Proof> prove();
  /// Looks for an input on which BEFORE is defined and has something to
  /// compare.
  bool findWitness();
  /// Why no number of runs could make it `tested`, if that is so.
  std::optional<std::string> findUnmodelled() {
    return prover.findUnmodelled();
  }

  // In StrategyTests.cpp.

  /// What is left once the prover has failed.
  Decision test();
  /// The steps that test, alone.
  Decision testOnly();
  /// A counterexample on ordinary floats, if some runs show one.
  std::optional<Counterexample> testOrdinarily();
  /// Why there is no evidence.
  Decision undecided() const;
  /// No run had an input on which BEFORE is defined.
  bool lacksInput() const {
    return canRun() && !record.hasWitness && record.inconclusive == 0;
  }

private:
  bool canRun() const { return opaque.empty(); }
  bool canUnroll() const;
  bool unrollsFirst() const {
    return canUnroll() && expectation == SmallAndLikelyRight;
  }
  bool unrollsLater() const { return canUnroll() && expectation == MayDiffer; }
  bool isInterpreted() const { return !options.executor; }
  bool interpretsLoops() const { return isInterpreted() && problem.hasLoops(); }
  bool hasNoInputs() const {
    return isInterpreted() && problem.graph.inputs().empty() &&
           record.identical > 0;
  }
  double solverShare() const;

  StepOutcome normalize(const StrategyOptions &step);
  StepOutcome unroll(const StrategyOptions &step);
  StepOutcome solve(const StrategyOptions &step);
  StepOutcome solveOrRefute(const StrategyOptions &step);
  ProofAttempt askSolver(const StrategyOptions &step, bool wantsModels);

  StepOutcome testQuickly(const StrategyOptions &step);
  StepOutcome testStages(const StrategyOptions &step);
  StepOutcome testFully(const StrategyOptions &step);
  StepOutcome findEndlessLoop(const StrategyOptions &step);
  StepOutcome weighRuns(const StrategyOptions &step);
  StepOutcome findNaNBits(const StrategyOptions &step);
  StepOutcome evaluate(const StrategyOptions &step);

  Decision refuted(StringRef oracle) {
    return {Verdict::Different, "", oracle.str(), 0, tester.shrunk()};
  }

  const Problem &problem;
  const StrategyOptions options;
  Expectation expectation = MayDiffer;
  /// The scalar steps that the programs take, as far as that is static.
  int64_t work;
  /// The proof goes element by element from the start.
  bool isUnrolled;
  Tester tester;
  RunRecord &record = tester.record;
  Search search;
  Prover prover;
  /// A program with opaque ops cannot be run for evidence.
  std::vector<std::string> opaque;
  /// What the last proof could not show.
  std::string obstacle;
  FirstMismatch mismatch;
  /// The small runs that agreed, once `record` counts the full ones.
  unsigned numQuickRuns = 0;
};

/// A few runs and no proof: `different`, or the number of runs that agreed.
Decision testBriefly(const Problem &problem, const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_STRATEGY_H
