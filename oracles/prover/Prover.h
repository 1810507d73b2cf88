// Proves that AFTER refines BEFORE, at one symbolic position of each result
// and with symbolic extents.

#ifndef ISOMER_ORACLES_PROVER_PROVER_H
#define ISOMER_ORACLES_PROVER_PROVER_H

#include "oracles/prover/Proof.h"
#include "oracles/prover/Reductions.h"
#include "oracles/prover/Sweep.h"

namespace isomer {

class Prover {
public:
  /// Sees inputs that may be a counterexample, and the output that they are
  /// about.
  using OnModel = llvm::function_ref<void(const Model &, size_t output)>;

  Prover(const Problem &problem, Guesser &guesser,
         const Expansion &expansion = {});

  /// Without a solver, only terms that normalise alike are a proof.
  ProofAttempt prove(Solver *solver = nullptr, OnModel onModel = {});
  /// Whether BEFORE is shown to be undefined, or to have nothing to compare, on
  /// every input. If not, `onModel` sees inputs on which it may be neither.
  bool proveVacuous(Solver &solver, OnModel onModel);

  /// What AFTER plainly may do that BEFORE may not, and that no run would show.
  std::optional<std::string> findUnmodelled();

  bool couldUnroll(int64_t limit) const {
    return normalize.hasKeptShortFold(limit);
  }
  bool hasCutChain() const { return normalize.hasCutChain(); }

private:
  /// An output of one side, at a position in BEFORE's extents.
  struct Output {
    Terms extents;
    Term value, poison;
    size_t number;
  };
  /// A relation between a term of BEFORE and one of AFTER.
  using Relation = llvm::function_ref<Term(Term before, Term after)>;

  void addOutput(size_t number, Array before, Array after, bool isGround);
  void addObligations();
  void matchReductions();
  bool mayPickZeroSign(size_t number) const;
  bool proveOutput(size_t number);
  bool holds(ArrayRef<Term> domain, Term before, Term after, Relation relation,
             Term excuse = nullptr);
  bool isNarrowingByCases(ArrayRef<Term> domain, Term before, Term after,
                          Term region, unsigned &casesLeft);
  bool holdsWith(ArrayRef<Term> domain, Term goal, ArrayRef<Term> nondets,
                 bool keepsNondets);

  const Problem &problem;
  Graph &graph;
  Guesser &guesser;
  Normalizer normalize;
  Facts facts;
  Reductions reductions;
  std::vector<Output> beforeOutputs, afterOutputs;
  std::vector<Claim> obligations;

  // These belong to the proof under way.
  Solver *solver = nullptr;
  bool mayUseIEEE = true;
  std::optional<Sweep> sweep;
  llvm::function_ref<void(const Model &)> report;
};

/// The bits of a NaN matter only to a program that looks at them.
bool seesNaNBits(const Problem &problem);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_PROVER_H
