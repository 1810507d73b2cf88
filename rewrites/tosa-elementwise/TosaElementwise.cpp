#include "rewrites/tosa-elementwise/TosaElementwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace isomer;
using namespace mlir;
using Kind = linalg::ElementwiseKind;

// docs/rewrites.md has the witness of each guard.
static constexpr Guard rankedResult{"ranked-result", true};
static constexpr Guard rankedOperands{"ranked-operands", false};
static constexpr Guard resultType{"result-type", false};
static constexpr Guard staticBroadcast{"static-broadcast", false};
static constexpr Guard dynamicBroadcast{"dynamic-broadcast", false};
static constexpr Guard floatUnary{"float-unary", true};
static constexpr Guard notI1{"not-i1", true};
static constexpr Guard signlessInt{"signless-int", true};
static constexpr Guard mulShiftZero{"mul-shift-zero", true};
static constexpr Guard mulSameType{"mul-same-type", true};
static constexpr Guard nanPropagate{"nan-propagate", true};
static constexpr Guard allGuards[] = {
    rankedResult,     rankedOperands, resultType,  staticBroadcast,
    dynamicBroadcast, floatUnary,     notI1,       signlessInt,
    mulShiftZero,     mulSameType,    nanPropagate};

namespace {
struct Match {
  Kind kind;
  /// The leading operands are data; the rest are shifts and zero points.
  unsigned arity;
};
} // namespace

static bool isZero(Value value) {
  return matchPattern(value, m_Zero()) || matchPattern(value, m_AnyZeroFloat());
}

/// The kind that computes the same on each element as `op`. MLIR 22 has none
/// for sin and cos.
static std::optional<Match> findKind(Operation *op, const Guards &guards) {
  Type element = getElementTypeOrSelf(op->getResult(0));
  bool isFloat = isa<FloatType>(element);
  bool keepsType = llvm::all_of(op->getOperands().take_front(2), [&](Value x) {
    return getElementTypeOrSelf(x) == element;
  });
  auto when = [](bool condition, Kind kind, unsigned arity) {
    return condition ? std::optional(Match{kind, arity}) : std::nullopt;
  };
  auto onFloats = [&](Kind kind, unsigned arity = 1) {
    return when(element.isIntOrFloat() && guards.allow(floatUnary, isFloat),
                kind, arity);
  };
  auto onNumbers = [&](Kind kind, bool condition = true) {
    bool isInteger = element.isInteger() &&
                     guards.allow(notI1, !element.isInteger(1)) &&
                     guards.allow(signlessInt, element.isSignlessInteger());
    return when((isFloat || isInteger) && condition, kind, 2);
  };
  auto propagatesNaN = [&](auto extremum) {
    return guards.allow(nanPropagate,
                        !isFloat || extremum.getNanMode() ==
                                        tosa::NanPropagationMode::PROPAGATE);
  };

  return llvm::TypeSwitch<Operation *, std::optional<Match>>(op)
      .Case([&](tosa::AbsOp) { return onFloats(Kind::abs); })
      .Case([&](tosa::CeilOp) { return onFloats(Kind::ceil); })
      .Case([&](tosa::FloorOp) { return onFloats(Kind::floor); })
      .Case([&](tosa::ExpOp) { return onFloats(Kind::exp); })
      .Case([&](tosa::LogOp) { return onFloats(Kind::log); })
      .Case([&](tosa::RsqrtOp) { return onFloats(Kind::rsqrt); })
      .Case([&](tosa::TanhOp) { return onFloats(Kind::tanh); })
      .Case([&](tosa::ErfOp) { return onFloats(Kind::erf); })
      .Case([&](tosa::ReciprocalOp) { return onFloats(Kind::reciprocal); })
      .Case([&](tosa::PowOp) { return onFloats(Kind::powf, 2); })
      .Case([&](tosa::NegateOp negate) {
        // No guard: a float zero point other than 0 is an error anyway, which
        // this only keeps from being hidden.
        return isZero(negate.getInput1Zp()) && isZero(negate.getOutputZp())
                   ? onFloats(Kind::negf)
                   : std::nullopt;
      })
      .Case([&](tosa::AddOp) { return onNumbers(Kind::add); })
      .Case([&](tosa::SubOp) { return onNumbers(Kind::sub); })
      .Case([&](tosa::IntDivOp) { return onNumbers(Kind::div); })
      .Case([&](tosa::MulOp mul) {
        return onNumbers(Kind::mul,
                         guards.allow(mulShiftZero, isZero(mul.getShift())) &&
                             guards.allow(mulSameType, keepsType));
      })
      .Case([&](tosa::MaximumOp max) {
        return onNumbers(Kind::max_signed, propagatesNaN(max));
      })
      .Case([&](tosa::MinimumOp min) {
        return onNumbers(Kind::min_signed, propagatesNaN(min));
      })
      .Case([&](tosa::SelectOp) { return when(true, Kind::select, 3); })
      .Default(std::nullopt);
}

/// The verifier of `tosa.mul` lets its result contradict a static extent.
static bool mayStretchTo(Type operand, Type result) {
  auto from = dyn_cast<RankedTensorType>(operand);
  auto to = dyn_cast<RankedTensorType>(result);
  if (!from || !to)
    return true;
  for (auto [own, wanted] : llvm::zip(from.getShape(), to.getShape()))
    if (own != 1 && failed(verifyCompatibleDims({own, wanted})))
      return false;
  return true;
}

namespace {
/// Brings the operands of an op to the shape of its result.
class Broadcast {
public:
  Broadcast(OpBuilder &builder, Location loc, ValueRange operands,
            ShapedType result, const Guards &guards)
      : builder(builder), loc(loc), operands(operands), guards(guards) {
    for (int64_t dim = 0; dim < rankOf(result); ++dim)
      extents.push_back(result.isDynamicDim(dim)
                            ? OpFoldResult(commonExtent(dim))
                            : builder.getIndexAttr(result.getDimSize(dim)));
  }

  Value createEmpty(ShapedType like) const {
    auto ranked = dyn_cast<RankedTensorType>(like);
    return tensor::EmptyOp::create(builder, loc, extents, like.getElementType(),
                                   ranked ? ranked.getEncoding() : Attribute());
  }

  /// Reads an extent that is statically 1 at 0.
  AffineMap mapOf(Value operand) const {
    SmallVector<AffineExpr> results;
    for (size_t dim = 0; dim < extents.size(); ++dim)
      results.push_back(guards.has(staticBroadcast) &&
                                extentOf(operand, dim) == 1
                            ? builder.getAffineConstantExpr(0)
                            : builder.getAffineDimExpr(dim));
    return AffineMap::get(extents.size(), 0, results, builder.getContext());
  }

  /// A map cannot say "0 if the extent is 1", so an operand that may need that
  /// is written out at its full size.
  Value stretch(Value operand) const {
    auto dims = llvm::seq<size_t>(extents.size());
    if (!guards.has(dynamicBroadcast) ||
        llvm::none_of(dims, [&](size_t d) { return mayStretch(operand, d); }))
      return operand;

    SmallVector<OpFoldResult> shape;
    for (size_t dim : dims)
      shape.push_back(mayStretch(operand, dim)
                          ? extents[dim]
                          : tensor::getMixedSize(builder, loc, operand, dim));
    SmallVector<int64_t> staticShape;
    SmallVector<Value> dynamicShape;
    dispatchIndexOpFoldResults(shape, dynamicShape, staticShape);
    auto body = [&](OpBuilder &, Location, ValueRange indices) {
      SmallVector<Value> position(indices);
      for (size_t dim : dims)
        if (mayStretch(operand, dim))
          position[dim] =
              arith::SelectOp::create(builder, loc, isOne(dimOf(operand, dim)),
                                      constant(0), position[dim]);
      Value element =
          tensor::ExtractOp::create(builder, loc, operand, position);
      tensor::YieldOp::create(builder, loc, element);
    };
    return tensor::GenerateOp::create(
        builder, loc,
        RankedTensorType::get(staticShape, getElementTypeOrSelf(operand)),
        dynamicShape, body);
  }

private:
  // Only a dropped guard lets an unranked tensor come this far.
  static int64_t rankOf(ShapedType type) {
    return type.hasRank() ? type.getRank() : 0;
  }
  static int64_t extentOf(Value operand, size_t dim) {
    auto type = cast<ShapedType>(operand.getType());
    return type.hasRank() ? type.getDimSize(dim) : 1;
  }

  Value constant(int64_t value) const {
    return arith::ConstantIndexOp::create(builder, loc, value);
  }
  Value dimOf(Value operand, size_t dim) const {
    return builder.createOrFold<tensor::DimOp>(loc, operand,
                                               static_cast<int64_t>(dim));
  }
  Value isOne(Value extent) const {
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, extent,
                                 constant(1));
  }

  /// The operands' extents are 1 or all the same, and TOSA has no empty tensor.
  Value commonExtent(size_t dim) const {
    Value common;
    for (Value operand : operands)
      if (extentOf(operand, dim) != 1)
        common = common ? arith::MaxSIOp::create(builder, loc, common,
                                                 dimOf(operand, dim))
                        : dimOf(operand, dim);
    return common ? common : constant(1);
  }

  bool mayStretch(Value operand, size_t dim) const {
    return ShapedType::isDynamic(extentOf(operand, dim)) &&
           llvm::any_of(operands, [&](Value other) {
             return other != operand && extentOf(other, dim) != 1;
           });
  }

  OpBuilder &builder;
  Location loc;
  ValueRange operands;
  const Guards &guards;
  SmallVector<OpFoldResult> extents;
};

struct TosaToElementwise : OpInterfaceRewritePattern<tosa::TosaOp> {
  TosaToElementwise(MLIRContext *context, Guards guards)
      : OpInterfaceRewritePattern(context), guards(std::move(guards)) {}

  LogicalResult matchAndRewrite(tosa::TosaOp op,
                                PatternRewriter &rewriter) const override {
    std::optional<Match> match =
        op->getNumResults() == 1 ? findKind(op, guards) : std::nullopt;
    if (!match)
      return rewriter.notifyMatchFailure(op, "no kind computes the same");
    auto type = cast<ShapedType>(op->getResult(0).getType());
    ValueRange operands = op->getOperands().take_front(match->arity);
    if (!guards.allow(rankedResult, type.hasRank()) ||
        !guards.allow(
            rankedOperands,
            llvm::all_of(operands.getTypes(), llvm::IsaPred<RankedTensorType>)))
      return rewriter.notifyMatchFailure(op, "a tensor has no rank");
    if (!guards.allow(resultType, llvm::all_of(operands, [&](Value operand) {
                        return mayStretchTo(operand.getType(), type);
                      })))
      return rewriter.notifyMatchFailure(op, "its result has a wrong extent");

    Broadcast broadcast(rewriter, op.getLoc(), operands, type, guards);
    SmallVector<Value> inputs;
    SmallVector<AffineMap> maps;
    for (Value operand : operands) {
      inputs.push_back(broadcast.stretch(operand));
      maps.push_back(broadcast.mapOf(operand));
    }
    maps.push_back(rewriter.getMultiDimIdentityMap(maps[0].getNumDims()));
    rewriter.replaceOpWithNewOp<linalg::ElementwiseOp>(
        op, inputs, broadcast.createEmpty(type),
        linalg::ElementwiseKindAttr::get(getContext(), match->kind),
        rewriter.getAffineMapArrayAttr(maps));
    return success();
  }

  Guards guards;
};
} // namespace

const Rewrite isomer::tosaElementwise{
    "tosa-elementwise", "Convert TOSA elementwise ops to linalg.elementwise",
    allGuards,
    [](RewritePatternSet &patterns, const Guards &guards) {
      patterns.add<TosaToElementwise>(patterns.getContext(), guards);
    },
    [](DialectRegistry &registry) {
      registry.insert<arith::ArithDialect, linalg::LinalgDialect,
                      math::MathDialect, tensor::TensorDialect>();
    }};
