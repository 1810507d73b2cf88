// Asks the oracles, the cheapest first, until one has a firm answer.

#ifndef ISOMER_ORACLES_LADDER_H
#define ISOMER_ORACLES_LADDER_H

#include "oracles/Verdict.h"
#include "oracles/smt/Prover.h"
#include "oracles/testing/Tester.h"
#include "semantics/core/Instance.h"

namespace isomer {

struct Decision {
  Verdict verdict = Verdict::Unknown;
  std::string reason = {};
  /// "normalizer", "smt" or "interpreter".
  std::string oracle = {};
  /// The number of well-defined inputs on which both sides agreed.
  unsigned runs = 0;
  std::optional<Counterexample> counterexample = std::nullopt;
  std::vector<Bound> bounds = {};
  /// The programs that the counterexample is about.
  std::shared_ptr<Instance> instance = nullptr;
  /// The largest dynamic extent that a test has tried, if there is one.
  std::optional<int64_t> largestExtent = std::nullopt;
  /// It would pass if no memrefs overlapped.
  bool isDueToOverlap = false;
};

struct LadderOptions {
  Deadline deadline{30};
  unsigned memoryMiB = 4096;
  uint64_t seed = 0;
  /// The part of the remaining time that the solver gets.
  double solverShare = 0.5;
  /// What runs AFTER, if the interpreter does not.
  Executor *executor = nullptr;
  /// An input on which BEFORE has something to compare is known already.
  bool hasWitness = false;
};

class Ladder {
public:
  Ladder(const Problem &problem, const LadderOptions &options);

  /// A proof, a counterexample or vacuity. A proof still needs a witness.
  /// `unrollsFirst` is for small programs that most likely agree.
  std::optional<Decision> settle(bool unrollsFirst = false);
  /// The steps that prove, alone.
  bool isProved() { return prover.prove() || solve(/*wantsModels=*/false); }
  /// The last step, once the prover has failed.
  Decision test();
  /// The steps that test, alone.
  Decision testOnly();
  /// A counterexample on ordinary floats, if some runs show one.
  std::optional<Counterexample> testOrdinarily();
  /// Why no number of runs could make it `tested`, if that is so.
  std::optional<std::string> findLiberty() { return prover.findLiberty(); }
  /// Looks for an input on which BEFORE is defined and has something to
  /// compare.
  bool findWitness();
  /// Why there is no evidence.
  Decision undecided() const;
  /// No run had an input on which BEFORE is defined.
  bool lacksInput() const {
    return opaque.empty() && !findings.hasWitness && findings.inconclusive == 0;
  }

private:
  /// Runs `ask` in a worker, and returns its answer, or false if it gave none.
  /// `wantsMore` sees the inputs that the solver suggests, and where to look.
  bool
  withSolver(llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
             llvm::function_ref<bool(const Valuation &, const Difference &)>
                 wantsMore);
  bool solve(bool wantsModels);
  /// A counterexample or vacuity, if a few small runs show it.
  std::optional<Decision> testQuickly();
  bool proveUnrolled();

  Decision proved(StringRef oracle) const;
  Decision refuted(StringRef oracle);

  const Problem &problem;
  const LadderOptions options;
  /// The scalar steps that the programs take, as far as that is static.
  int64_t work;
  /// The proof goes element by element from the start.
  bool isUnrolled;
  Tester tester;
  Findings &findings = tester.findings;
  Prover prover;
  /// A program with opaque ops cannot be run for evidence.
  std::vector<std::string> opaque;
};

/// A few runs and no proof: `different`, or the number of runs that agreed.
Decision testBriefly(const Problem &problem, const LadderOptions &options);

/// The whole ladder, for programs that need no bound.
Decision decide(const Problem &problem, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_LADDER_H
