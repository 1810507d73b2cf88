// Cuts a deep comparison into small ones. From the inputs outwards, a value of
// BEFORE that the search takes for one of AFTER is proved equal to it, with
// what they share left unknown, and is replaced by it.

#ifndef ISOMER_ORACLES_PROVER_SWEEP_H
#define ISOMER_ORACLES_PROVER_SWEEP_H

#include "oracles/prover/Guesser.h"
#include "oracles/smt/Solver.h"

namespace isomer {

class Sweep {
public:
  Sweep(Graph &graph, Guesser &guesser, Solver &solver)
      : graph(graph), guesser(guesser), solver(solver) {}

  /// A term with the very bits of `before`, and more in common with `after`.
  Term run(Term before, Term after);

private:
  bool proveEqual(Term a, Term b);

  Graph &graph;
  Guesser &guesser;
  Solver &solver;
  /// The layers of a model ask the same question.
  llvm::DenseMap<Term, bool> answers;
  /// Each layer of a residual network holds all the earlier ones.
  llvm::DenseMap<std::pair<Term, Term>, bool> pairs;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_SWEEP_H
