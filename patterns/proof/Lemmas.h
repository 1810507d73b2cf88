// When a few instances stand for all. A `proved` trusts these, and
// docs/patterns.md has their arguments.

#ifndef ISOMER_PATTERNS_PROOF_LEMMAS_H
#define ISOMER_PATTERNS_PROOF_LEMMAS_H

#include "patterns/instances/Matches.h"

namespace isomer::patterns {

/// Whether all ops of its match and of its rewrite are pointwise, or constants.
bool isPointwise(Matches &matches);
/// Whether it is also blind to ranks and extents, so ranks 0 and 1 stand for
/// all.
bool treatsAxesAlike(Matches &matches);
/// Whether it only adds, subtracts and combines bits, with so few carries that
/// 64 bits stand for every width.
bool isFiniteState(Matches &matches);
/// Whether no condition has an effect on the instances that the sweeps leave
/// out: other widths than they have, other sets of flags, and mixed constants.
bool hasOnlyPlainConditions(Matches &matches);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_LEMMAS_H
