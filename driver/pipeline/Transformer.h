// Makes AFTER from BEFORE, for `verify`, the fuzzer and the validating pass.

#ifndef ISOMER_DRIVER_PIPELINE_TRANSFORMER_H
#define ISOMER_DRIVER_PIPELINE_TRANSFORMER_H

#include "driver/pipeline/Supervisor.h"

namespace isomer {

/// Passes can crash and hang, so use it in a worker.
class Transformer {
public:
  /// `supervisor` watches the passes that run in this process.
  Transformer(Source &source, const Pipeline &pipeline, const Options &options,
              Supervisor &supervisor)
      : source(source), pipeline(pipeline), options(options),
        supervisor(supervisor) {}

  /// `before` is the source's module, or a part of it. `output` is what the
  /// passes have printed for it, if they have run already. A result says why
  /// there is no AFTER, and names no function.
  std::optional<Result> run(mlir::ModuleOp before, StringRef output = "");
  /// It lives until the next run.
  mlir::ModuleOp after() const {
    return transformed ? *transformed : printed->module();
  }

  /// The next run gets passes that have not run before.
  void forgetPasses() { passes.reset(); }

private:
  std::optional<Result> read(StringRef output);

  Source &source;
  const Pipeline &pipeline;
  const Options &options;
  Supervisor &supervisor;
  std::optional<PipelineRunner> passes;
  mlir::OwningOpRef<mlir::ModuleOp> transformed;
  /// Printed IR has a context of its own, in which its resources keep their
  /// names.
  std::optional<Source> printed;
};

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_TRANSFORMER_H
