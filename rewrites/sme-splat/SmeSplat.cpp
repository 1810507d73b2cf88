#include "rewrites/sme-splat/SmeSplat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ArmSME/IR/ArmSME.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace isomer;
using namespace mlir;

// docs/rewrites.md has the witness of each guard.
static constexpr Guard tileType{"tile-type", true};
static constexpr Guard tileElementType{"tile-element-type", false};
static constexpr Guard zeroValue{"zero-value", true};
static constexpr Guard positiveZero{"positive-zero", false};
static constexpr Guard allSlices{"all-slices", true};
static constexpr Guard allGuards[] = {tileType, tileElementType, zeroValue,
                                      positiveZero, allSlices};

/// The bits of a slice at the least vector length.
static constexpr int64_t sliceBits = 128;

/// Whether ZA has tiles for elements of this size.
static bool hasTileWidth(Type element) {
  if (!element.isInteger() && !element.isF16() && !element.isBF16() &&
      !element.isF32() && !element.isF64() && !element.isF128())
    return false;
  return llvm::is_contained({8U, 16U, 32U, 64U, 128U},
                            element.getIntOrFloatBitWidth());
}

static bool isTile(VectorType type, const Guards &guards) {
  Type element = type.getElementType();
  if (type.getRank() != 2 || !type.allDimsScalable() || !hasTileWidth(element))
    return false;
  int64_t side = sliceBits / element.getIntOrFloatBitWidth();
  return guards.allow(tileType, type.getShape().equals({side, side})) &&
         guards.allow(tileElementType,
                      element.isSignlessInteger() ||
                          (element.isFloat() && !element.isF128()));
}

static bool isCleared(SplatElementsAttr splat, const Guards &guards) {
  if (splat.getElementType().isInteger())
    return guards.allow(zeroValue, splat.getSplatValue<APInt>().isZero());
  auto value = splat.getSplatValue<APFloat>();
  return guards.allow(zeroValue, value.isZero()) &&
         guards.allow(positiveZero, !value.isNegZero());
}

static Value createFill(OpBuilder &builder, Location loc,
                        SplatElementsAttr splat, const Guards &guards) {
  auto type = cast<VectorType>(splat.getType());
  auto index = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, loc, value);
  };
  VectorType sliceType = VectorType::Builder(type).dropDim(0);
  Value slice =
      arith::ConstantOp::create(builder, loc, splat.resizeSplat(sliceType));
  Value tile = arm_sme::GetTileOp::create(builder, loc, type);
  Value first = index(0), step = index(1), count = index(type.getDimSize(0));
  if (guards.has(allSlices))
    count = arith::MulIOp::create(
        builder, loc, vector::VectorScaleOp::create(builder, loc), count);
  auto body = [&](OpBuilder &inner, Location, Value row, ValueRange tiles) {
    Value next =
        arm_sme::InsertTileSliceOp::create(inner, loc, slice, tiles[0], row);
    scf::YieldOp::create(inner, loc, next);
  };
  return scf::ForOp::create(builder, loc, first, count, step, tile, body)
      .getResult(0);
}

namespace {
struct SplatToTile : OpRewritePattern<arith::ConstantOp> {
  SplatToTile(MLIRContext *context, Guards guards)
      : OpRewritePattern(context), guards(std::move(guards)) {}

  LogicalResult matchAndRewrite(arith::ConstantOp op,
                                PatternRewriter &rewriter) const override {
    auto type = dyn_cast<VectorType>(op.getType());
    auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
    if (!type || !splat || !isTile(type, guards))
      return rewriter.notifyMatchFailure(op, "it is no splat of a tile");
    if (isCleared(splat, guards))
      rewriter.replaceOpWithNewOp<arm_sme::ZeroOp>(op, type);
    else
      rewriter.replaceOp(op, createFill(rewriter, op.getLoc(), splat, guards));
    return success();
  }

  Guards guards;
};
} // namespace

const Rewrite isomer::smeSplat{
    "sme-splat", "Convert constant SME tiles to arm_sme.zero or a loop",
    allGuards,
    [](RewritePatternSet &patterns, const Guards &guards) {
      patterns.add<SplatToTile>(patterns.getContext(), guards);
    },
    [](DialectRegistry &registry) {
      registry.insert<arith::ArithDialect, arm_sme::ArmSMEDialect,
                      scf::SCFDialect, vector::VectorDialect>();
    }};
