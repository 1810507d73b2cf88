// Enclosures swell from op to op. This keeps them narrow in a deep program:
// wherever AFTER computes a value that a stage of BEFORE allows, BEFORE goes on
// from that value. If it ends with AFTER's results, they are allowed too.

#ifndef ISOMER_ORACLES_TESTING_STAGEWISE_H
#define ISOMER_ORACLES_TESTING_STAGEWISE_H

#include "oracles/interpreter/Interpreter.h"
#include "semantics/core/Problem.h"

namespace isomer {

/// `plain` runs AFTER. False is no finding: other choices might have worked.
/// `suspect` is then the first stage that had no counterpart.
bool agreesStagewise(const Problem &problem, Interpreter &plain,
                     const Stage *&suspect);
/// The same, where AFTER has computed `stages` by other means.
bool agreesStagewise(const Problem &problem, Interpreter &plain,
                     ArrayRef<Tensor> stages, const Stage *&suspect);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_STAGEWISE_H
