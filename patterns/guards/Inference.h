// The guard that a wrong pattern lacks: learn one from the trials, try to prove
// the pattern with it, and learn again from what refutes that.

#ifndef ISOMER_PATTERNS_GUARDS_INFERENCE_H
#define ISOMER_PATTERNS_GUARDS_INFERENCE_H

#include "patterns/guards/Formula.h"
#include "patterns/proof/Study.h"

namespace isomer::patterns {

struct Inferred {
  Formula guard;
  /// The weakest of the verdicts on the pattern with each clause.
  Verdict verdict;
  /// A right instance that the guard excludes, if one was found.
  const Trial *givenUp;
  unsigned numRight;
};

/// `study` has found the pattern wrong. Nothing if no guard mends it.
std::optional<Inferred> inferGuard(Study &study);

/// In words, the conditions of a right pattern that it is right without.
std::vector<std::string> findUnneeded(Study &study);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_GUARDS_INFERENCE_H
