// Finds the pass, and the pattern, that made a counterexample one.

#ifndef ISOMER_DRIVER_BLAME_BLAME_H
#define ISOMER_DRIVER_BLAME_BLAME_H

#include "driver/check/FunctionCheck.h"
#include "driver/pipeline/Pipeline.h"

namespace isomer {

/// Runs `pipeline` again on a copy of `module`, and replays the counterexample
/// of `check` after each step. Sets the blame of `result`. Call it in a worker.
void findBlame(Result &result, const Pipeline &pipeline, mlir::ModuleOp module,
               FunctionCheck &check);

/// Sets the function's text on each side of the pass that it goes wrong in,
/// unless that is the only pass.
void keepBlamedStep(Result &result, const Pipeline &pipeline,
                    mlir::ModuleOp module, FunctionCheck &check);

/// Whether that counterexample shows when the passes run on another module.
bool goesWrong(const Pipeline &pipeline, mlir::ModuleOp module,
               FunctionCheck &check);

/// No observer sees a folder run, so this folds each op of `module` in turn. It
/// names the first after which the module `isWrong`, if there is one.
StringRef findWrongFolder(mlir::ModuleOp module,
                          llvm::function_ref<bool()> isWrong);

/// The pattern after which the IR never verified again, or else the folder.
/// Call it in a worker.
std::optional<Blame> findBreaker(const Pipeline &pipeline,
                                 mlir::ModuleOp module);

} // namespace isomer

#endif // ISOMER_DRIVER_BLAME_BLAME_H
