// Cuts a deep comparison into small ones. From the inputs outwards, a value of
// BEFORE that equals one of AFTER on a few samples is proved equal to it, with
// what they share left unknown, and is replaced by it.

#ifndef ISOMER_ORACLES_SMT_SWEEP_H
#define ISOMER_ORACLES_SMT_SWEEP_H

#include "oracles/smt/Solver.h"

#include "llvm/ADT/DenseMap.h"

namespace isomer {

class Sweep {
public:
  Sweep(Graph &graph, Solver &solver) : graph(graph), solver(solver) {}

  /// A term with the very bits of `before`, and more in common with `after`.
  Term run(Term before, Term after);

private:
  using Samples = SmallVector<APInt, 8>;

  Samples samplesOf(Term term);
  uint64_t fingerprint(Term term);
  unsigned newestArray(Term term);
  Terms likeliest(Term term, ArrayRef<Term> alike);
  bool proveEqual(Term a, Term b);

  Graph &graph;
  Solver &solver;
  size_t numSmallTerms = 0;
  llvm::DenseMap<Term, Samples> samples;
  llvm::DenseMap<Term, unsigned> newest;
  /// The layers of a model ask the same question.
  llvm::DenseMap<Term, bool> answers;
  /// Each layer of a residual network holds all the earlier ones.
  llvm::DenseMap<std::pair<Term, Term>, bool> pairs;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_SWEEP_H
