// Builds the ops of a pattern, with the types and attributes that choices give.

#ifndef ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H
#define ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H

#include "patterns/instances/Matches.h"

namespace isomer::patterns {

std::optional<Instance> buildMatch(Matches &matches, Choices &choices);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H
