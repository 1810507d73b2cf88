// The lowerings of vector ops that none of MLIR's passes has.

#include "oracles/native/Lowering.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

/// LLVM takes a load or a store of one dimension only, and a transfer of any.
static bool hasRows(auto op) {
  VectorType type = op.getVectorType();
  return type.getRank() > 1 && !type.isScalable() &&
         !isa<VectorType>(op.getMemRefType().getElementType());
}

static LogicalResult loadRows(vector::LoadOp op, PatternRewriter &rewriter) {
  if (!hasRows(op))
    return failure();
  SmallVector<bool> inBounds(op.getVectorType().getRank(), true);
  rewriter.replaceOpWithNewOp<vector::TransferReadOp>(
      op, op.getVectorType(), op.getBase(), op.getIndices(),
      /*padding=*/std::nullopt, inBounds);
  return success();
}

static LogicalResult storeRows(vector::StoreOp op, PatternRewriter &rewriter) {
  if (!hasRows(op))
    return failure();
  SmallVector<bool> inBounds(op.getVectorType().getRank(), true);
  rewriter.replaceOpWithNewOp<vector::TransferWriteOp>(
      op, op.getValueToStore(), op.getBase(), op.getIndices(), inBounds);
  return success();
}

namespace {
struct LowerVectorOps : PassWrapper<LowerVectorOps, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerVectorOps)

  StringRef getArgument() const override { return "lower-vector-ops"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ub::UBDialect, vector::VectorDialect>();
  }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    vector::populateVectorScanLoweringPatterns(patterns);
    vector::populateVectorContractLoweringPatterns(
        patterns, vector::VectorContractLowering::OuterProduct, /*benefit=*/1,
        /*disableOuterProductLowering=*/true);
    patterns.add(loadRows).add(storeRows);
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};
} // namespace

void isomer::registerLoweringPass() { PassRegistration<LowerVectorOps>(); }
