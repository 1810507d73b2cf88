// Freedom that AFTER plainly has and BEFORE has not. No run shows it, since the
// interpreter makes the usual choice. All terms here are normal. These go by
// the look of a term, so they may only ever weaken a verdict.

#ifndef ISOMER_ORACLES_PROVER_CHOICES_H
#define ISOMER_ORACLES_PROVER_CHOICES_H

#include "semantics/core/Graph.h"

namespace isomer {

/// Whether AFTER computes a value of BEFORE with a `flagged` freedom that
/// BEFORE has not there, or takes a sum of BEFORE in a freer order.
bool addsFreedomToValue(ArrayRef<Term> before, ArrayRef<Term> after,
                        unsigned flagged);

/// Whether AFTER rounds a sum or a product in more different ways than BEFORE,
/// which may fuse or reassociate it, but only in one way for all its uses.
bool roundsInTwoWays(ArrayRef<Term> before, ArrayRef<Term> after);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_CHOICES_H
