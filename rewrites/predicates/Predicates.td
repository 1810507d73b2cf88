// Constraints and builders for tensor rewrites in DRR. Include this file in the
// rules, include Predicates.h before the generated code, and link
// IsomerPredicates.
//
// A constraint takes any type or attribute, even an absent one, and is false
// for what it cannot tell. A builder gives null outside its precondition, and
// its comment names the constraint that tests for that.

#ifndef ISOMER_REWRITES_PREDICATES_PREDICATES_TD
#define ISOMER_REWRITES_PREDICATES_PREDICATES_TD

include "rewrites/predicates/Constants.td"
include "rewrites/predicates/Lists.td"
include "rewrites/predicates/Shapes.td"

#endif // ISOMER_REWRITES_PREDICATES_PREDICATES_TD
