// Says what went wrong in a run of passes, even if their worker dies of it.

#ifndef ISOMER_DRIVER_PIPELINE_SUPERVISOR_H
#define ISOMER_DRIVER_PIPELINE_SUPERVISOR_H

#include "driver/input/Source.h"
#include "driver/pipeline/Pipeline.h"
#include "support/Worker.h"

namespace isomer {

/// Keeps the parent told of the running pass and pattern, and notices the first
/// pass that breaks the IR.
class Supervisor : public PipelineObserver {
public:
  /// `channel` is null if nobody waits for this process.
  Supervisor(Source &source, const Channel *channel)
      : source(source), channel(channel) {}

  /// Runs the passes, which this must observe. A result says that they declined
  /// or left broken IR, and names no function.
  std::optional<Result> run(PipelineRunner &passes, mlir::ModuleOp target);

  void beforePass(StringRef name) override;
  void afterPass(StringRef, mlir::Operation *op) override;
  void aroundPattern(StringRef pattern, mlir::Operation *root, bool,
                     llvm::function_ref<void()> attempt) override;

  /// Hears of such a result at once: later passes may crash on broken IR.
  std::function<void(const Result &)> onFailure;

protected:
  /// What the passes run on.
  mlir::ModuleOp module;

private:
  void note(StringRef pattern = "", StringRef op = "") const;
  void fail(Verdict verdict, StringRef what);

  Source &source;
  const Channel *channel;
  std::optional<Result> failure;
  std::string pass;
  mlir::Operation *lastVerified = nullptr;
  /// Of patterns, in this pass.
  uint64_t numAttempts = 0;
  /// One that still fires when most passes have long ended.
  std::string busyPattern;
};

/// The `crashed` for a worker that died under a Supervisor.
Result deathOf(const Chunk &chunk, const Ending &ending);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_SUPERVISOR_H
