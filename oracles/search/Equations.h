// Guesses how the positions of two folds correspond. A guess proves nothing.

#ifndef ISOMER_ORACLES_SEARCH_EQUATIONS_H
#define ISOMER_ORACLES_SEARCH_EQUATIONS_H

#include "semantics/core/Graph.h"

#include <optional>

namespace isomer {

/// Sizes that are all zero where both sides read the same elements. They
/// hold no accumulator, so that a step has one counterpart all through a fold.
Terms differencesOfReads(Graph &graph, ArrayRef<Term> own,
                         ArrayRef<Term> others);

/// Values for the index variables `unknowns`, in the other variables, that are
/// likely to make each of `differences` zero. It puts digits together and takes
/// them apart, as reshapes and tiles do.
std::optional<Terms> solveFor(Graph &graph, ArrayRef<Term> unknowns,
                              Terms differences);

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_EQUATIONS_H
