#include "fuzz/mutators/Tweaks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;
using namespace mlir;

namespace {
struct TweakPass : PassWrapper<TweakPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TweakPass)
  StringRef getArgument() const override { return "isomer-tweak"; }
  StringRef getDescription() const override {
    return "Change what a function computes, a little";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      change(function);
  }

  void change(func::FuncOp function) {
    constexpr unsigned attempts = 8;
    auto textOf = [](Operation *op) {
      std::string text;
      llvm::raw_string_ostream out(text);
      op->print(out, OpPrintingFlags().printGenericOpForm().useLocalScope());
      return text;
    };
    std::string old = textOf(function);
    Random random(llvm::xxh3_64bits(old));
    ScopedDiagnosticHandler silence(&getContext(), [](Diagnostic &) {});
    for (unsigned n = 0; n < attempts && !function.isExternal(); ++n) {
      // Beside the function, a copy finds the same symbols.
      OwningOpRef<func::FuncOp> copy = function.clone();
      function->getBlock()->push_back(*copy);
      Draft draft(*copy, random);
      tweak(draft);
      if (succeeded(verify(*copy)) && textOf(*copy) != old)
        return function.getBody().takeBody(copy->getBody());
    }
  }
};
} // namespace

void isomer::registerTweakPass() { PassRegistration<TweakPass>(); }
