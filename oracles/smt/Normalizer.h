// Rewrites terms so that equal values are more often equal terms. In a normal
// form every Element reads an input, a table or a fold: the rest is inlined,
// so nothing in it depends on the size of an array.

#ifndef ISOMER_ORACLES_SMT_NORMALIZER_H
#define ISOMER_ORACLES_SMT_NORMALIZER_H

#include "semantics/core/Fold.h"
#include "semantics/core/Lifting.h"
#include "semantics/core/Problem.h"

namespace isomer {

class Normalizer {
public:
  /// A fold of at most `unrollLimit` steps is written out. If `isGround`, an
  /// element at a constant position is worked out on its own, which takes time
  /// in proportion to the work that it needs.
  Normalizer(const Problem &problem, int64_t unrollLimit,
             bool isGround = false);

  Term operator()(Term term);
  Terms operator()(ArrayRef<Term> terms);
  /// The element of `array` at a position that is already normal.
  Term element(Term array, ArrayRef<Term> position);

  /// Inlining has blown up, and the terms since then mean nothing.
  bool hasGivenUp() const { return graph.numTerms() > maxTerms; }
  /// Whether a higher limit would have unrolled a fold.
  bool hasKeptShortFold() const { return keptShortFold; }

  static constexpr int64_t shortFold = 32;

private:
  Term compute(Term term);
  Term ofMark(Term mark);
  Term ofFold(Term array);
  /// Null if the fold is too long.
  Term unroll(const Fold &fold, llvm::function_ref<Term(Term)> normalize);
  Term groundElement(Term array, ArrayRef<Term> position);
  Term reassociate(Term term);
  /// The element of `array` at its own index variables.
  Term body(Term array);
  Term instantiate(Term term, ArrayRef<Term> position,
                   llvm::DenseMap<Term, Term> &done);

  Graph &graph;
  FloatPolicy policy;
  Terms aliases;
  Lifting lifting;
  int64_t unrollLimit;
  bool isGround;
  size_t maxTerms;
  bool keptShortFold = false;
  llvm::DenseMap<Term, Term> known, bodies;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_NORMALIZER_H
