// To find what a loop computes, its body is built once, with a Counter for the
// number of the trip and a State for each array that it carries. These are
// closed terms, so they may stand anywhere, inside arrays too. None is left in
// a finished Program.

#ifndef ISOMER_SEMANTICS_MACHINE_PLACEHOLDERS_H
#define ISOMER_SEMANTICS_MACHINE_PLACEHOLDERS_H

#include "semantics/core/Builder.h"
#include "semantics/core/Lifting.h"
#include "semantics/core/Replace.h"

namespace isomer {

/// The terms of this op that hold placeholders of `depth`, oldest first.
Terms findAll(ArrayRef<Term> terms, Op op, unsigned depth);

/// Replaces counters by terms with free variables. A fold that uses one gets a
/// dimension for it. Null if an array's extent depends on one for good.
Term abstract(Graph &graph, Term term, ArrayRef<Term> counters,
              ArrayRef<Term> values);

/// States `like`, but with `condition` at every value of the counters of
/// `depth` and deeper. `condition` must be open. False if that cannot be done.
bool requireForAll(Builder &b, Term condition, unsigned depth,
                   const Requirement &like);

/// Inlines the arrays that hold placeholders of one loop. In an open term they
/// remain in states and in folds only, and a fold has rank 0 if it can.
class Opener {
public:
  Opener(Graph &graph, unsigned depth)
      : graph(graph), depth(depth), lifting(graph, {}) {}

  Term operator()(Term term);
  Term element(Term array, ArrayRef<Term> position) {
    return (*this)(graph.element(array, position));
  }

private:
  Term ofElement(Term array, ArrayRef<Term> position);

  Graph &graph;
  unsigned depth;
  Lifting lifting;
  llvm::DenseMap<Term, Term> known;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_PLACEHOLDERS_H
