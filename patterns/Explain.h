// `isomer explain`: when does the pattern of a stored finding go wrong?

#ifndef ISOMER_PATTERNS_EXPLAIN_H
#define ISOMER_PATTERNS_EXPLAIN_H

#include "driver/findings/Finding.h"

namespace isomer::patterns {

/// Varies the finding's program, and says in a sentence or two what the wrong
/// variants have in common. The finding is as `StoredFinding::load` gives it.
llvm::Expected<std::string> explainFinding(const StoredFinding &finding,
                                           double seconds);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_EXPLAIN_H
