#include "Dsp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace {
/// The bits that both have, and half of the others.
struct LowerAverage : OpRewritePattern<dsp::AverageOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(dsp::AverageOp op,
                                PatternRewriter &b) const override {
    Location at = op.getLoc();
    Value one = arith::ConstantIntOp::create(b, at, op.getType(), 1);
    Value both = arith::AndIOp::create(b, at, op.getLhs(), op.getRhs());
    Value others = arith::XOrIOp::create(b, at, op.getLhs(), op.getRhs());
    Value half = arith::ShRSIOp::create(b, at, others, one);
    b.replaceOpWithNewOp<arith::AddIOp>(op, both, half);
    return success();
  }
};

struct LowerReverse : OpRewritePattern<dsp::ReverseOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(dsp::ReverseOp op,
                                PatternRewriter &b) const override {
    Value length = tensor::DimOp::create(b, op.getLoc(), op.getSignal(), 0);
    Value one = arith::ConstantIndexOp::create(b, op.getLoc(), 1);
    Value last = arith::SubIOp::create(b, op.getLoc(), length, one);
    SmallVector<Value> sizes(op.getType().getNumDynamicDims(), length);
    b.replaceOpWithNewOp<tensor::GenerateOp>(
        op, op.getType(), sizes,
        [&](OpBuilder &body, Location at, ValueRange i) {
          Value from = arith::SubIOp::create(body, at, last, i[0]);
          Value x = tensor::ExtractOp::create(body, at, op.getSignal(), from);
          tensor::YieldOp::create(body, at, x);
        });
    return success();
  }
};

struct LoweringPass : PassWrapper<LoweringPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoweringPass)
  StringRef getArgument() const override { return "lower-dsp"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<LowerAverage, LowerReverse>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
} // namespace

void dsp::registerLoweringPass() { PassRegistration<LoweringPass>(); }
