// Picks the positions at which a proof uses BEFORE's requirements.

#ifndef ISOMER_ORACLES_SEARCH_FACTPICKING_H
#define ISOMER_ORACLES_SEARCH_FACTPICKING_H

#include "oracles/prover/Facts.h"

namespace isomer {

/// The facts that may bear on `goal`, whose variables range over `domain`.
std::vector<FactInstance> pickFacts(Graph &graph, ArrayRef<Claim> claims,
                                    ArrayRef<Term> domain, Term goal);
/// Every fact, at its corners, or at all its positions if they are few.
std::vector<FactInstance> sampleFacts(Graph &graph, ArrayRef<Claim> claims);

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_FACTPICKING_H
