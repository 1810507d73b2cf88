// Makes a counterexample small and plain.

#ifndef ISOMER_ORACLES_TESTING_SHRINK_H
#define ISOMER_ORACLES_TESTING_SHRINK_H

#include "oracles/testing/Judge.h"

namespace isomer {

struct Counterexample {
  Valuation valuation;
  Difference difference;
  std::optional<Picture> picture = std::nullopt;
};

/// The result has been replayed, and shows the same kind of difference.
Counterexample shrink(const Graph &graph, Judge &judge, Counterexample found,
                      Budget budget);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_SHRINK_H
