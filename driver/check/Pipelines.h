// What else the passes can tell, where a function has no proof as a whole.

#ifndef ISOMER_DRIVER_CHECK_PIPELINES_H
#define ISOMER_DRIVER_CHECK_PIPELINES_H

#include "driver/check/FunctionCheck.h"
#include "driver/pipeline/Pipeline.h"

namespace isomer {

/// They run the passes again, so use these in a worker.
struct PipelineCheck {
  /// Refinement composes, so a proof of each pass is a proof of all. Otherwise
  /// the reason says which passes have one.
  void provePassByPass(Result &result, mlir::ModuleOp after,
                       Deadline deadline) const;
  /// A `tested` becomes `unknown` if the same passes are wrong once the
  /// function's large extents are small.
  void trySmallExtents(Result &result, Deadline deadline) const;

  const Source &source;
  const Function &before;
  const Pipeline &pipeline;
  const Options &options;
};

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_PIPELINES_H
