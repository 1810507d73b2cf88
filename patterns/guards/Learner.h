// Finds short formulas that tell right trials from wrong ones.

#ifndef ISOMER_PATTERNS_GUARDS_LEARNER_H
#define ISOMER_PATTERNS_GUARDS_LEARNER_H

#include "patterns/guards/Vocabulary.h"

namespace isomer::patterns {

/// It holds of no wrong trial, and of as many right ones as it can. A further
/// clause must add that share of them for each point of its cost, unless it is
/// one atom that has all the rest.
Formula learnGuard(ArrayRef<Variable> variables, ArrayRef<const Trial *> trials,
                   unsigned maxClauses, double minShare);

/// It holds of every wrong trial, and of as few right ones as it can.
Clause learnCause(ArrayRef<Variable> variables, ArrayRef<const Trial *> trials);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_GUARDS_LEARNER_H
