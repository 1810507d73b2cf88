// Proves the instances of a pattern that no test has refuted.

#ifndef ISOMER_PATTERNS_PROOF_PROOFS_H
#define ISOMER_PATTERNS_PROOF_PROOFS_H

#include "patterns/proof/Study.h"

namespace isomer::patterns {

/// If it finds a wrong one, that is among the study's trials, and the result
/// means nothing.
Result proveInstances(Study &study);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_PROOFS_H
