// The blame for IR that does not verify.

#include "driver/blame/Blame.h"

#include "mlir/IR/Verifier.h"

using namespace isomer;
using mlir::ModuleOp;
using mlir::Operation;

namespace {
struct BreakWatcher : PipelineObserver {
  explicit BreakWatcher(ModuleOp module) : module(module) {}

  void beforePass(StringRef name) override { pass = isDone ? pass : name; }
  void afterPass(StringRef, Operation *) override {
    isDone |= failed(mlir::verify(module));
  }
  void aroundPattern(StringRef pattern, Operation *root, bool isConversion,
                     llvm::function_ref<void()> attempt) override {
    // Halfway through a conversion the IR is broken anyway.
    if (isDone || isConversion)
      return attempt();
    StringRef op = root->getName().getStringRef();
    bool wasValid = isValid();
    attempt();
    if (isValid())
      blame.reset();
    else if (wasValid)
      blame = {pass, pattern.str(), op.str()};
  }
  bool isValid() {
    if (llvm::hash_code hash = quickHash(module); hash != verified) {
      verified = hash;
      wasVerified = succeeded(mlir::verify(module));
    }
    return wasVerified;
  }

  ModuleOp module;
  std::string pass;
  std::optional<Blame> blame;
  llvm::hash_code verified{0};
  bool wasVerified = true, isDone = false;
};
} // namespace

std::optional<Blame> isomer::findBreaker(const Pipeline &pipeline,
                                         ModuleOp module) {
  mlir::OwningOpRef<ModuleOp> copy = module.clone();
  BreakWatcher watcher(*copy);
  (void)pipeline.run(*copy, watcher);
  if (watcher.blame || !watcher.isDone)
    return watcher.blame;
  copy = module.clone();
  StringRef op =
      findWrongFolder(*copy, [&] { return failed(mlir::verify(*copy)); });
  return op.empty() ? std::nullopt
                    : std::optional(Blame{watcher.pass, "", op.str()});
}
