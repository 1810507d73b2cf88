// Replaces the folds of BEFORE by those of AFTER whose values they may have.
// Nothing is unrolled.

#ifndef ISOMER_ORACLES_PROVER_REDUCTIONS_H
#define ISOMER_ORACLES_PROVER_REDUCTIONS_H

#include "oracles/prover/FoldMatcher.h"

#include "llvm/ADT/DenseSet.h"

namespace isomer {

class Guesser;

/// Those that a fold reads come before it.
Terms foldsIn(ArrayRef<Term> terms);

class Reductions {
public:
  using Prove = FoldMatcher::Prove;

  Reductions(Graph &graph, FloatPolicy policy) : graph(graph), policy(policy) {}

  /// Matches the folds that the normal terms of both sides read.
  void match(ArrayRef<Term> before, ArrayRef<Term> after, Guesser &guesser,
             Prove prove, bool hasSolver);

  /// Finds the folds of AFTER that never leave their start, such as one that
  /// asks if any element of a full array is poison.
  void findConstants(ArrayRef<Term> after, Prove prove);
  /// A term of AFTER without those folds.
  Term withConstants(Term term);

  /// A term of BEFORE that reads AFTER's folds wherever it may.
  Term rewrite(Term term);

private:
  Graph &graph;
  FloatPolicy policy;
  /// For a fold of BEFORE, what its element may be, in its index variables.
  llvm::DenseMap<Term, Term> counterparts;
  llvm::DenseMap<Term, Term> rewritten, constants;
  /// The arrays that `rewritten` has left as they were.
  llvm::DenseSet<Term> kept;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_REDUCTIONS_H
