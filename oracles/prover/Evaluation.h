// Programs without inputs are proved by computing all that they give.

#ifndef ISOMER_ORACLES_PROVER_EVALUATION_H
#define ISOMER_ORACLES_PROVER_EVALUATION_H

#include "oracles/prover/Proof.h"

namespace isomer {

/// It is slow, so call it once the interpreter has seen both sides agree.
ProofAttempt proveByEvaluation(const Problem &problem, Deadline deadline);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_EVALUATION_H
