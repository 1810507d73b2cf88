// Linked into a copy of isomer: a pass with a fault of each kind, which shows
// in the function that is named after it.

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
} // namespace

static const PassRegistration<FaultyPass> registration;
