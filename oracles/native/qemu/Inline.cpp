#include "oracles/native/qemu/Inline.h"
#include "oracles/native/Harness.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace isomer;
using llvm::createStringError;
using mlir::ModuleOp;
using mlir::func::CallOp;
using mlir::func::FuncOp;

/// MLIR's inliner does not know the ops of SME.
static void inlineCall(CallOp call, FuncOp callee) {
  mlir::IRRewriter rewriter(call);
  auto scope = mlir::scf::ExecuteRegionOp::create(rewriter, call.getLoc(),
                                                  call.getResultTypes());
  mlir::Region &body = scope.getRegion();
  mlir::IRMapping values;
  values.map(callee.getArguments(), call.getOperands());
  callee.getBody().cloneInto(&body, values);
  if (body.hasOneBlock()) {
    mlir::Operation *last = body.front().getTerminator();
    rewriter.inlineBlockBefore(&body.front(), call);
    rewriter.replaceOp(call, last->getOperands());
    rewriter.eraseOp(last);
    rewriter.eraseOp(scope);
    return;
  }
  // Bufferization wants one yield.
  mlir::Block *exit = rewriter.createBlock(
      &body, body.end(), call.getResultTypes(),
      SmallVector<mlir::Location>(call.getNumResults(), call.getLoc()));
  mlir::scf::YieldOp::create(rewriter, call.getLoc(), exit->getArguments());
  for (auto last : llvm::to_vector(body.getOps<mlir::func::ReturnOp>())) {
    rewriter.setInsertionPoint(last);
    rewriter.replaceOpWithNewOp<mlir::cf::BranchOp>(last, exit,
                                                    last.getOperands());
  }
  rewriter.replaceOp(call, scope);
}

llvm::Error isomer::inlineAll(ModuleOp module) {
  module.getContext()
      ->loadDialect<mlir::cf::ControlFlowDialect, mlir::scf::SCFDialect>();
  auto entry = module.lookupSymbol<FuncOp>(entryName);
  auto functions = llvm::to_vector(module.getOps<FuncOp>());
  for (size_t depth = 0;; ++depth) {
    SmallVector<CallOp> calls;
    entry.walk([&](CallOp call) { calls.push_back(call); });
    if (calls.empty())
      break;
    for (CallOp call : calls) {
      auto callee = module.lookupSymbol<FuncOp>(call.getCallee());
      if (callee.isExternal() || depth == functions.size())
        return createStringError("it calls @" + call.getCallee() +
                                 (callee.isExternal()
                                      ? ", and the guest has no libraries"
                                      : " recursively"));
      inlineCall(call, callee);
    }
  }
  for (FuncOp function : functions)
    if (function != entry)
      function.erase();
  // One that is already lowered shares the entry point's mode and ZA instead.
  entry.walk([&](mlir::LLVM::CallOp call) {
    auto callee = module.lookupSymbol<mlir::LLVM::LLVMFuncOp>(
        call.getCallee().value_or(""));
    if (!callee || callee.isExternal())
      return;
    for (mlir::NamedAttribute attribute : llvm::to_vector(callee->getAttrs()))
      if (attribute.getName().strref().starts_with("arm_"))
        callee->removeAttr(attribute.getName());
    callee.setArmStreaming(true);
    callee.setArmInoutZa(true);
  });
  if (failed(mlir::verify(module)))
    return createStringError("its calls cannot be inlined");
  return llvm::Error::success();
}
