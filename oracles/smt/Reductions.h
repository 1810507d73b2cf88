// Pairs the folds of BEFORE with those of AFTER. Two match if their ranges,
// their starts and their steps at a symbolic position do, and AFTER's order is
// no freer. Regrouping.h has the harder cases. Nothing is unrolled.

#ifndef ISOMER_ORACLES_SMT_REDUCTIONS_H
#define ISOMER_ORACLES_SMT_REDUCTIONS_H

#include "semantics/core/Fold.h"
#include "semantics/core/Program.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace isomer {

class Reductions {
public:
  /// Whether `before` may have the bits of `after` at each position in
  /// `domain`. Without `useSolver` it has to be quick.
  using Prove = llvm::function_ref<bool(ArrayRef<Term> domain, Term before,
                                        Term after, bool useSolver)>;

  explicit Reductions(Graph &graph, FloatPolicy policy = FloatPolicy::Spec)
      : graph(graph), policy(policy) {}

  /// Matches the folds that the normal terms of both sides read.
  void match(ArrayRef<Term> before, ArrayRef<Term> after, Prove prove);

  /// Whether `match` also tries what takes many questions to the solver.
  bool regroups = false;

  /// Finds the folds of AFTER that never leave their start, such as one that
  /// asks if any element of a full array is poison.
  void findConstants(ArrayRef<Term> after, Prove prove);
  /// A term of AFTER without those folds.
  Term withConstants(Term term);

  /// A term of BEFORE that reads AFTER's folds wherever it may.
  Term rewrite(Term term);

private:
  /// AFTER's dimension d is BEFORE's dimension `order[d]`.
  using Order = SmallVector<unsigned, 4>;

  std::optional<Order> findOrder(Fold before, Fold after, Prove prove,
                                 bool useSolver);
  bool matchesInOrder(const Fold &before, Fold after, ArrayRef<unsigned> order,
                      Prove prove, bool useSolver);
  Term findPermuted(const Fold &fold, ArrayRef<Term> candidates, Prove prove);
  Term findRegrouped(const Fold &fold, ArrayRef<Term> targets,
                     ArrayRef<Term> outputs, Term otherwise, Prove prove);

  Graph &graph;
  FloatPolicy policy;
  /// For a fold of BEFORE, what its element may be, in its index variables.
  llvm::DenseMap<Term, Term> counterparts;
  llvm::DenseMap<Term, Term> rewritten, constants;
  /// The arrays that `rewritten` has left as they were.
  llvm::DenseSet<Term> kept;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_REDUCTIONS_H
