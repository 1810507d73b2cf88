#include "driver/pipeline/Supervisor.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// The attempts among which the busy pattern is sought.
static constexpr uint64_t firstLateAttempt = 5000, numLateAttempts = 200;

void Supervisor::note(StringRef pattern, StringRef op) const {
  if (channel)
    channel->note(llvm::SmallString<256>(
        {pass, "\n", pattern, "\n", op, "\n", busyPattern}));
}

void Supervisor::fail(Verdict verdict, StringRef what) {
  if (failure)
    return;
  failure = source.takeErrors(verdict);
  failure->reason =
      what.str() + (failure->reason.empty() ? "" : ": ") + failure->reason;
  if (!pass.empty())
    failure->blame = {pass, ""};
  if (onFailure)
    onFailure(*failure);
}

void Supervisor::beforePass(StringRef name) {
  pass = name.str();
  numAttempts = 0;
  busyPattern.clear();
  note();
}

void Supervisor::afterPass(StringRef, mlir::Operation *op) {
  lastVerified = op;
  if (failed(mlir::verify(op)))
    fail(Verdict::Crashed, "the pass left IR that does not verify");
}

void Supervisor::aroundPattern(StringRef pattern, mlir::Operation *root, bool,
                               llvm::function_ref<void()> attempt) {
  note(pattern, root->getName().getStringRef());
  // Where in a cycle of patterns the time runs out is chance. The first of them
  // by name is not.
  auto *scope =
      ++numAttempts - firstLateAttempt < numLateAttempts
          ? root->getParentWithTrait<mlir::OpTrait::IsIsolatedFromAbove>()
          : nullptr;
  llvm::hash_code start = scope ? quickHash(scope) : llvm::hash_code(0);
  attempt();
  if (scope && quickHash(scope) != start &&
      (busyPattern.empty() || pattern < busyPattern))
    busyPattern = pattern;
  note();
}

std::optional<Result> Supervisor::run(PipelineRunner &passes,
                                      mlir::ModuleOp target) {
  module = target;
  lastVerified = nullptr;
  if (failed(passes.run(module)))
    fail(Verdict::Rejected, "the pass failed");
  // A nested pass can break what is around its function.
  if (!failure && lastVerified != module)
    Supervisor::afterPass("", module);
  return std::exchange(failure, std::nullopt);
}

Result isomer::deathOf(const Chunk &chunk, const Ending &ending) {
  Result result =
      chunk.result(Verdict::Crashed, "the pass " + ending.description);
  result.interruption = ending.kind == Ending::TimedOut ? Interruption::ByClock
                                                        : Interruption::ByDeath;
  auto parts =
      llvm::to_vector_of<std::string>(llvm::split(ending.lastNote, '\n'));
  parts.resize(4);
  if (parts[0].empty())
    return result;
  result.blame = {parts[0], parts[1], parts[2], ending.frames};
  if (ending.kind != Ending::Crashed && !parts[3].empty())
    result.blame = {parts[0], parts[3]};
  return result;
}
