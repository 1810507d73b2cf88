// Proves that AFTER refines BEFORE, at one symbolic position of each result
// and with symbolic extents.

#ifndef ISOMER_ORACLES_SMT_PROVER_H
#define ISOMER_ORACLES_SMT_PROVER_H

#include "oracles/smt/Facts.h"
#include "oracles/smt/Reductions.h"
#include "oracles/smt/Sweep.h"

namespace isomer {

class Prover {
public:
  /// Sees inputs that may be a counterexample, and the output that they are
  /// about.
  using OnModel = llvm::function_ref<void(const Model &, size_t output)>;

  explicit Prover(const Problem &problem, const Expansion &expansion = {});

  /// Without a solver, only terms that normalise alike are a proof.
  bool prove(Solver *solver = nullptr, OnModel onModel = {});
  /// Whether BEFORE is shown to be undefined, or to have nothing to compare, on
  /// every input. If not, `onModel` sees inputs on which it may be neither.
  bool proveVacuous(Solver &solver, OnModel onModel);

  /// What AFTER plainly may do that BEFORE may not, and that no run would show.
  std::optional<std::string> findLiberty();

  bool couldUnroll(int64_t limit) const {
    return normalize.hasKeptShortFold(limit);
  }
  bool hasCutChain() const { return normalize.hasCutChain(); }
  /// What the last proof could not show.
  std::string obstacle;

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
  bool holdsWith(ArrayRef<Term> domain, Term goal, ArrayRef<Term> marks,
                 bool keepsMarks);

  const Problem &problem;
  Graph &graph;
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

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_PROVER_H
