// Checks the functions of one module, in workers.

#ifndef ISOMER_DRIVER_CHECK_CHECKFUNCTIONS_H
#define ISOMER_DRIVER_CHECK_CHECKFUNCTIONS_H

#include "driver/check/FunctionCheck.h"
#include "driver/pipeline/Pipeline.h"

namespace isomer {

/// The passes that made AFTER.
struct Transformation {
  const Pipeline &pipeline;
  /// As text, which tells them from all others.
  std::string passes;
  /// It may add to a `different`. If it dies, the result stands as it was.
  llvm::function_ref<void(FunctionCheck &, Result &)> investigate;
};

void checkFunctions(const Source &source, ArrayRef<Function> functions,
                    mlir::ModuleOp after, const Options &options, Report report,
                    const Transformation *transformation = nullptr);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_CHECKFUNCTIONS_H
