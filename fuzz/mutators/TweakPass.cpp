#include "fuzz/mutators/Restructure.h"
#include "fuzz/mutators/Tweaks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;
using namespace mlir;

static std::string textOf(Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  op->print(out, OpPrintingFlags().printGenericOpForm().useLocalScope());
  return text;
}

namespace {
struct TweakPass : PassWrapper<TweakPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TweakPass)
  TweakPass() = default;
  TweakPass(const TweakPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "isomer-tweak"; }
  StringRef getDescription() const override {
    return "Change what a function computes, a little";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, bufferization::BufferizationDialect,
                    LLVM::LLVMDialect, math::MathDialect>();
  }

  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      change(function);
  }

  void change(func::FuncOp function) {
    unsigned attempts = isStructural ? 64 : 8;
    std::string old = textOf(function);
    Random random(llvm::xxh3_64bits(old) + seed);
    ScopedDiagnosticHandler silence(&getContext(), [](Diagnostic &) {});
    for (unsigned n = 0; n < attempts && !function.isExternal(); ++n) {
      // Beside the function, a copy finds the same symbols.
      OwningOpRef<func::FuncOp> copy = function.clone();
      function->getBlock()->push_back(*copy);
      Draft draft(*copy, random);
      (isStructural ? restructure : tweak)(draft);
      if (succeeded(verify(*copy)) && textOf(*copy) != old) {
        function->setAttrs((*copy)->getAttrDictionary());
        return function.getBody().takeBody(copy->getBody());
      }
    }
  }

  // clang-format off
  Option<bool> isStructural{*this, "structure", llvm::cl::desc("Change its structure, and not one op")};
  Option<uint64_t> seed{*this, "seed", llvm::cl::desc("Pick another change")};
  // clang-format on
};
} // namespace

void isomer::registerTweakPass() { PassRegistration<TweakPass>(); }
