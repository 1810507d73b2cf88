#include "rewrites/mlp-offload/MlpOffload.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

using namespace isomer;
using namespace mlir;

#include "rewrites/mlp-offload/MlpOffload.inc"

// docs/rewrites.md has the witness of each guard.
static constexpr Guard f32Elements{"f32-elements", true};
static constexpr Guard lowerBoundZero{"lower-bound-zero", true};
static constexpr Guard upperBoundInf{"upper-bound-inf", false};
static constexpr Guard nanPropagate{"nan-propagate", false};
static constexpr Guard rankedOperands{"ranked-operands", false};
static constexpr Guard batchOne{"batch-one", false};
static constexpr Guard dimsFitI32{"dims-fit-i32", false};
static constexpr Guard allGuards[] = {
    f32Elements,    lowerBoundZero, upperBoundInf, nanPropagate,
    rankedOperands, batchOne,       dimsFitI32};

static constexpr StringLiteral kernelName = "mlp_external";
/// On the matmul that runs where the kernel cannot, so that it stays.
static constexpr StringLiteral fallbackMark = "mlp_offload.fallback";

namespace {
/// The largest that an extent may be for the kernel. TOSA has none below 1.
struct Limit {
  Value tensor;
  int64_t dim, most;

  int64_t extent() const {
    return cast<ShapedType>(tensor.getType()).getDimSize(dim);
  }
};
} // namespace

static SmallVector<Limit> limitsOf(tosa::MatMulOp op, const Guards &guards) {
  SmallVector<Limit> limits;
  if (guards.has(batchOne))
    limits.append({{op.getA(), 0, 1}, {op.getB(), 0, 1}});
  if (guards.has(dimsFitI32))
    limits.append({{op.getA(), 1, INT32_MAX},
                   {op.getB(), 2, INT32_MAX},
                   {op.getA(), 2, INT32_MAX}});
  llvm::erase_if(limits, [](const Limit &limit) {
    return !isa<RankedTensorType>(limit.tensor.getType());
  });
  return limits;
}

/// One declaration serves every shape.
static FunctionType kernelTypeFor(tosa::MatMulOp op) {
  auto anyShape = [](Value like) -> Type {
    return RankedTensorType::get(SmallVector<int64_t>(3, ShapedType::kDynamic),
                                 getElementTypeOrSelf(like));
  };
  Builder builder(op);
  Type i32 = builder.getI32Type();
  return builder.getFunctionType(
      {anyShape(op.getA()), anyShape(op.getB()), i32, i32, i32}, anyShape(op));
}

static bool hasF32Elements(tosa::MatMulOp op, const Guards &guards) {
  return guards.allow(f32Elements,
                      getElementTypeOrSelf(op.getA()).isF32() &&
                          getElementTypeOrSelf(op.getB()).isF32() &&
                          getElementTypeOrSelf(op.getType()).isF32());
}

/// No guard: any other float zero point is an error, which this only keeps from
/// being hidden.
static bool hasZeroZeroPoints(tosa::MatMulOp op, const Guards &) {
  return matchPattern(op.getAZp(), m_AnyZeroFloat()) &&
         matchPattern(op.getBZp(), m_AnyZeroFloat());
}

static bool mayFitKernel(tosa::MatMulOp op, const Guards &guards) {
  return guards.allow(rankedOperands, op.getA().getType().hasRank() &&
                                          op.getB().getType().hasRank()) &&
         llvm::all_of(limitsOf(op, guards), [](const Limit &limit) {
           return ShapedType::isDynamic(limit.extent()) ||
                  limit.extent() <= limit.most;
         });
}

/// The name may belong to something else, and a cast cannot change an encoding.
static bool canCallKernel(tosa::MatMulOp op, const Guards &) {
  auto hasEncoding = [](Type type) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    return ranked && ranked.getEncoding();
  };
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (!table || op->hasAttr(fallbackMark) || hasEncoding(op.getType()) ||
      llvm::any_of(op->getOperandTypes(), hasEncoding))
    return false;
  Operation *symbol = SymbolTable::lookupSymbolIn(table, kernelName);
  auto function = dyn_cast_if_present<func::FuncOp>(symbol);
  return !symbol || (function && function.isExternal() &&
                     function.getFunctionType() == kernelTypeFor(op));
}

/// No guard: with another user, the product would only be computed twice.
static bool hasOneUse(tosa::MatMulOp op, const Guards &) {
  return op->hasOneUse();
}

static bool isRelu(tosa::ClampOp op, const Guards &guards) {
  auto low = dyn_cast<FloatAttr>(op.getMinVal());
  auto high = dyn_cast<FloatAttr>(op.getMaxVal());
  auto type = dyn_cast<RankedTensorType>(op.getType());
  return low && high && !(type && type.getEncoding()) &&
         guards.allow(lowerBoundZero, low.getValue().isPosZero()) &&
         guards.allow(upperBoundInf, high.getValue().isPosInfinity()) &&
         guards.allow(nanPropagate,
                      op.getNanMode() == tosa::NanPropagationMode::PROPAGATE);
}

static func::FuncOp declareKernel(OpBuilder &builder, tosa::MatMulOp op) {
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (Operation *known = SymbolTable::lookupSymbolIn(table, kernelName))
    return cast<func::FuncOp>(known);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&table->getRegion(0).front());
  auto kernel =
      func::FuncOp::create(builder, op.getLoc(), kernelName, kernelTypeFor(op));
  kernel.setPrivate();
  return kernel;
}

static Value createCall(OpBuilder &builder, tosa::MatMulOp op, Type type) {
  Location loc = op.getLoc();
  auto castTo = [&](Type to, Value value) -> Value {
    return to == value.getType()
               ? value
               : tensor::CastOp::create(builder, loc, to, value);
  };
  auto extent = [&](Value tensor, int64_t dim) -> Value {
    Value size = tensor::DimOp::create(builder, loc, tensor, dim);
    return arith::IndexCastOp::create(builder, loc, builder.getI32Type(), size);
  };
  func::FuncOp kernel = declareKernel(builder, op);
  Value lhs = castTo(kernel.getArgumentTypes()[0], op.getA());
  Value rhs = castTo(kernel.getArgumentTypes()[1], op.getB());
  auto call = func::CallOp::create(
      builder, loc, kernel,
      {lhs, rhs, extent(lhs, 1), extent(rhs, 2), extent(lhs, 2)});
  return castTo(type, call.getResult(0));
}

/// Whether the dynamic extents are within their limits. Null if there are none.
static Value createCheck(OpBuilder &builder, tosa::MatMulOp op,
                         const Guards &guards) {
  Location loc = op.getLoc();
  Value all;
  for (const Limit &limit : limitsOf(op, guards)) {
    if (ShapedType::isStatic(limit.extent()))
      continue;
    Value extent = tensor::DimOp::create(builder, loc, limit.tensor, limit.dim);
    Value most = arith::ConstantIndexOp::create(builder, loc, limit.most);
    Value fits = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::sle,
                                       extent, most);
    all = all ? arith::AndIOp::create(builder, loc, all, fits) : fits;
  }
  return all;
}

static void callKernel(PatternRewriter &rewriter, tosa::MatMulOp matmul,
                       tosa::ClampOp clamp, const Guards &guards) {
  auto offload = [&](OpBuilder &builder, Location loc) {
    scf::YieldOp::create(builder, loc,
                         createCall(builder, matmul, clamp.getType()));
  };
  auto fallBack = [&](OpBuilder &builder, Location loc) {
    IRMapping copies;
    builder.clone(*matmul, copies)
        ->setAttr(fallbackMark, builder.getUnitAttr());
    scf::YieldOp::create(builder, loc,
                         builder.clone(*clamp, copies)->getResults());
  };
  rewriter.setInsertionPoint(clamp);
  if (Value fits = createCheck(rewriter, matmul, guards))
    rewriter.replaceOpWithNewOp<scf::IfOp>(clamp, fits, offload, fallBack);
  else
    rewriter.replaceOp(clamp, createCall(rewriter, matmul, clamp.getType()));
  rewriter.eraseOp(matmul);
}

static void populate(RewritePatternSet &patterns, const Guards &guards) {
  populateGeneratedPDLLPatterns(patterns);
  PDLPatternModule &pdl = patterns.getPDLPatterns();
  auto add = [&]<typename OpT>(StringRef name,
                               bool (*holds)(OpT, const Guards &)) {
    // PDL may ask before it has looked at the name of the op.
    pdl.registerConstraintFunction(name, [=](PatternRewriter &, Operation *op) {
      return success(isa<OpT>(op) && holds(cast<OpT>(op), guards));
    });
  };
  add("HasF32Elements", hasF32Elements);
  add("HasZeroZeroPoints", hasZeroZeroPoints);
  add("MayFitKernel", mayFitKernel);
  add("CanCallKernel", canCallKernel);
  add("HasOneUse", hasOneUse);
  add("IsRelu", isRelu);
  pdl.registerRewriteFunction(
      "CallKernel",
      [=](PatternRewriter &rewriter, Operation *matmul, Operation *clamp) {
        callKernel(rewriter, cast<tosa::MatMulOp>(matmul),
                   cast<tosa::ClampOp>(clamp), guards);
      });
}

const Rewrite isomer::mlpOffload{
    "mlp-offload",
    "Replace tosa.matmul and ReLU by a call of mlp_external",
    allGuards,
    populate,
    [](DialectRegistry &registry) {
      registry.insert<arith::ArithDialect, func::FuncDialect, pdl::PDLDialect,
                      pdl_interp::PDLInterpDialect, scf::SCFDialect,
                      tensor::TensorDialect>();
    },
    /*rules=*/{},
    /*addsSymbols=*/true};
