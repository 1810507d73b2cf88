// Guesses which step of one fold is which of another, from what they read.

#ifndef ISOMER_ORACLES_SEARCH_STEPMAPS_H
#define ISOMER_ORACLES_SEARCH_STEPMAPS_H

#include "oracles/prover/FoldMatcher.h"

namespace isomer {

/// The region is where AFTER's `outputs` use the series. The number of the
/// reading is left to the caller.
std::optional<Regrouping> guessStepMaps(Graph &graph, const Fold &before,
                                        const Series &series,
                                        ArrayRef<Term> outputs);

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_STEPMAPS_H
