#include "driver/check/Pipelines.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using mlir::ModuleOp;

namespace {
struct Snapshot {
  std::string pass;
  mlir::OwningOpRef<ModuleOp> module;
};

/// The snapshots are only guesses: any programs would do for the proof.
struct Recorder : PipelineObserver {
  Recorder(ModuleOp module, const Function &before)
      : module(module), last(before.op), key(before.key) {}

  void afterPass(StringRef pass, mlir::Operation *) override {
    mlir::FunctionOpInterface function = findFunction(module, key);
    if (!function || failed(mlir::verify(module)) ||
        isUnchanged(last, function))
      return;
    snapshots.push_back({pass.str(), module.clone()});
    last = findFunction(*snapshots.back().module, key);
  }

  ModuleOp module;
  mlir::FunctionOpInterface last;
  StringRef key;
  std::vector<Snapshot> snapshots;
};
} // namespace

void PipelineCheck::provePassByPass(Result &result, ModuleOp after,
                                    Deadline deadline) const {
  mlir::OwningOpRef<ModuleOp> copy = rootOf(before.op).clone();
  Recorder recorder(*copy, before);
  if (failed(pipeline.run(*copy, recorder)) || recorder.snapshots.size() < 2)
    return;

  Function current = before;
  Options own = options;
  own.effort = ProofOnly();
  own.firstInput = nullptr;
  // A memref that stands for a tensor overlaps nothing.
  own.allowsAliasing &= !isa<mlir::func::FuncOp>(*current.op) ||
                        llvm::any_of(current.op.getArgumentTypes(), isMemRef);
  mlir::FunctionType originalType;
  SmallVector<std::string> proved, others;
  for (auto [number, snapshot] : llvm::enumerate(recorder.snapshots)) {
    size_t numLeft = recorder.snapshots.size() - number;
    ModuleOp next = numLeft == 1 ? after : *snapshot.module;
    if (auto function = dyn_cast<mlir::func::FuncOp>(*current.op))
      originalType = function.getFunctionType();
    FunctionCheck check(source, current, own, /*isTransformed=*/true);
    check.originalType = originalType;
    Verdict verdict =
        check
            .run(next, deadline.share(std::min(1.0, 2.0 / double(numLeft + 1))))
            .verdict;
    if (verdict == Verdict::Proved || verdict == Verdict::Unchanged)
      proved.push_back(snapshot.pass);
    else
      others.push_back(snapshot.pass + (verdict == Verdict::Different
                                            ? ", which is wrong on its own"
                                            : ""));
    current.op = findFunction(next, before.key);
  }

  if (others.empty()) {
    result = FunctionCheck(source, before, own, true).blankResult();
    result.verdict = Verdict::Proved;
    result.oracle = "smt";
    result.reason = "each of its passes is proved";
    return;
  }
  result.reason += result.reason.empty() ? "" : "; ";
  result.reason += proved.empty()
                       ? "none of its passes is proved alone"
                       : "pass by pass, there is a proof for " +
                             llvm::join(proved, ", ") + ", and none for " +
                             llvm::join(others, ", ");
}
