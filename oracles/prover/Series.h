// A reduction that a pass has split or peeled is several folds. This lines up
// their steps.

#ifndef ISOMER_ORACLES_PROVER_SERIES_H
#define ISOMER_ORACLES_PROVER_SERIES_H

#include "semantics/core/Fold.h"

namespace isomer {

/// One way to read a fold as a sequence of steps.
struct Series {
  /// The fold that gives the result. All parts have its `outer`.
  Term array = nullptr;
  /// Where the reading is right.
  Term condition = nullptr;
  /// The first part has the start. Each of the others goes on from the one
  /// before it, and its `inits` mean nothing.
  SmallVector<Fold, 2> parts;
  /// The starts of partial results that a part combines. The reading is right
  /// only if these are neutral and the order is free.
  Terms partialStarts;
  bool isOrderFree = false;

  /// The starts and the steps.
  Terms terms() const;
};

/// `operation` combines accumulators 0 and 1. Where it is null, or where a fold
/// does not use it, partial results are not taken apart.
SmallVector<Series, 1> seriesOf(Graph &graph, Term array, Term operation);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_SERIES_H
