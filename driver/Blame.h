// Finds the pass, and the pattern, that made a counterexample one.

#ifndef ISOMER_DRIVER_BLAME_H
#define ISOMER_DRIVER_BLAME_H

#include "driver/FunctionCheck.h"
#include "driver/Pipeline.h"

namespace isomer {

/// Runs `pipeline` again on a copy of `module`, and replays the counterexample
/// of `check` after each step. Sets the blame of `result`. Call it in a worker.
void findBlame(Result &result, const Pipeline &pipeline, mlir::ModuleOp module,
               FunctionCheck &check);

/// The pattern after which the IR never verified again, if it was a pattern.
/// Call it in a worker.
std::optional<Blame> findBreaker(const Pipeline &pipeline,
                                 mlir::ModuleOp module);

} // namespace isomer

#endif // ISOMER_DRIVER_BLAME_H
