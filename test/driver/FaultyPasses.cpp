// Linked into copies of isomer and isomer-opt: passes with a fault of each
// kind. That of `faulty` shows in the function that is named after it, and that
// of `fragile` on some op.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;

namespace {
struct FaultyPass : PassWrapper<FaultyPass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)
  StringRef getArgument() const override { return "faulty"; }

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    StringRef name = function.getName();
    llvm::outs() << "chatter on standard output\n";
    if (name == "crashes")
      std::raise(SIGSEGV);
    if (name == "exits")
      _exit(0);
    if (name == "hangs")
      pause();
    if (name == "swells")
      function.emitRemark(std::string(size_t(1) << 34, 'x'));
    if (name == "breaks")
      function.front().getTerminator()->setOperands({});
    if (name == "declines") {
      function.emitError("not today");
      signalPassFailure();
    }
  }
};

struct FragilePass : PassWrapper<FragilePass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FragilePass)
  StringRef getArgument() const override { return "fragile"; }

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      StringRef name = op->getName().getStringRef();
      if (name == "arith.addf")
        std::raise(SIGSEGV);
      if (name == "arith.xori")
        pause();
      if (name == "arith.ori")
        op->emitRemark(std::string(size_t(1) << 34, 'x'));
    });
  }
};

/// It forgets to clear its state.
struct ForgetfulPass : PassWrapper<ForgetfulPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForgetfulPass)
  StringRef getArgument() const override { return "forgetful"; }

  void runOnOperation() override {
    if (std::exchange(hasRun, true))
      std::raise(SIGSEGV);
  }
  bool hasRun = false;
};
} // namespace

static const PassRegistration<FaultyPass> faulty;
static const PassRegistration<FragilePass> fragile;
static const PassRegistration<ForgetfulPass> forgetful;
