// The intrinsics of the llvm dialect that math and vector ops are lowered to,
// and their like.

#include "semantics/common/MathOps.h"
#include "semantics/dialects/llvm/Llvm.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace isomer;
using namespace mlir::LLVM;
using mlir::arith::AtomicRMWKind;

/// One half of `high` and `low`, shifted as one by `amount` modulo the width.
template <bool IsLeft>
static Scalar funnelShift(Scalar high, Scalar low, Scalar amount) {
  Type wide = Type::integer(2 * high.width());
  auto extended = [&](Scalar x) {
    return convert(x, wide, /*isSigned=*/false);
  };
  Scalar both = (extended(high) << high.width()) | extended(low);
  Scalar width = both.like(high.width());
  Scalar by = apply(Op::RemUnsigned, {extended(amount), width});
  return convert(shiftRightUnsigned(both, IsLeft ? width - by : by),
                 high.type());
}

template <unsigned Bits>
static Scalar reverseGroups(Translator &b, mlir::Operation *, Scalar x) {
  if (Bits > 1 && x.width() % (2 * Bits) != 0) {
    b.unsupported("it has no meaning for an odd number of bytes");
    return x;
  }
  Scalar result = x.like(0);
  Scalar mask = x.like(APInt::getLowBitsSet(x.width(), Bits));
  for (unsigned at = 0; at < x.width(); at += Bits)
    result = result | (((x >> at) & mask) << (x.width() - Bits - at));
  return result;
}

template <Op CoreOp, bool IsSigned>
static Scalar saturating(Scalar x, Scalar y) {
  Scalar limit = IsSigned ? select(x < 0, signedMin(x), signedMax(x))
                          : x.like(CoreOp == Op::Add ? -1 : 0);
  return select(overflows(CoreOp, x, y, IsSigned), limit,
                apply(CoreOp, {x, y}));
}

template <AtomicRMWKind Kind>
static Scalar reduceLanes(Translator &b, mlir::Operation *op) {
  Array lanes = b[op->getOperand(0)];
  return b.reduce(
      lanes.extents(), identityOf(b, Kind, lanes.type()),
      [&](Index i, Scalar sum) { return combine(b, Kind, sum, lanes(i)); });
}

static void addIntegerRules(Rules &rules) {
  rules.elementwise<FshlOp>(funnelShift<true>);
  rules.elementwise<FshrOp>(funnelShift<false>);
  rules.elementwise<BitReverseOp>(reverseGroups<1>);
  rules.elementwise<ByteSwapOp>(reverseGroups<8>);
  rules.elementwise<SAddSat>(saturating<Op::Add, true>);
  rules.elementwise<UAddSat>(saturating<Op::Add, false>);
  rules.elementwise<SSubSat>(saturating<Op::Sub, true>);
  rules.elementwise<USubSat>(saturating<Op::Sub, false>);
  using enum AtomicRMWKind;
  rules.add<vector_reduce_add>(reduceLanes<addi>);
  rules.add<vector_reduce_mul>(reduceLanes<muli>);
  rules.add<vector_reduce_and>(reduceLanes<andi>);
  rules.add<vector_reduce_or>(reduceLanes<ori>);
  rules.add<vector_reduce_xor>(reduceLanes<xori>);
  rules.add<vector_reduce_smax>(reduceLanes<maxs>);
  rules.add<vector_reduce_smin>(reduceLanes<mins>);
  rules.add<vector_reduce_umax>(reduceLanes<maxu>);
  rules.add<vector_reduce_umin>(reduceLanes<minu>);
}

static void assume(Translator &b, AssumeOp op) {
  if (!op.getOpBundleOperands().empty())
    b.unsupported("its operand bundles have no semantics yet");
  b.require(b.definite(b.scalar(op.getCond()), "the condition"),
            "its assumption does not hold");
}

/// From a start, over the lanes that a mask and a length enable.
template <AtomicRMWKind Kind>
static Scalar reduceEnabled(Translator &b, mlir::Operation *op) {
  Array lanes = b[op->getOperand(1)], mask = b[op->getOperand(2)];
  Scalar length =
      b.sizeOf(convert(b.definite(b.scalar(op->getOperand(3)), "the length"),
                       Type::integer(64), /*isSigned=*/false));
  b.require(length <= lanes.extent(0),
            "its length is above that of the vector");
  return b.reduce(lanes.extents(), b.scalar(op->getOperand(0)),
                  [&](Index i, Scalar sum) {
                    return combine(b, Kind, sum,
                                   select(mask(i) & (i[0] < length), lanes(i),
                                          identityOf(b, Kind, lanes.type())));
                  });
}

/// In order, unless the op has `reassoc`.
template <AtomicRMWKind Kind>
static Scalar reduceFloats(Translator &b, mlir::Operation *op) {
  FastmathFlags flags =
      cast<FastmathFlagsInterface>(op).getFastmathAttr().getValue();
  if (bitEnumClear(flags, FastmathFlags::reassoc) != FastmathFlags::none)
    b.unsupported("its fast-math flags have no semantics yet");
  Array lanes = b[op->getOperands().back()];
  Scalar start = op->getNumOperands() > 1 ? b.scalar(op->getOperand(0))
                                          : identityOf(b, Kind, lanes.type());
  auto step = [&](Index i, Scalar sum) {
    return combine(b, Kind, sum, lanes(i));
  };
  if (flags == FastmathFlags::reassoc)
    return b.reduce(lanes.extents(), start, step);
  return b.repeat({lanes.extent(0)}, Array(start),
                  [&](Scalar i, ArrayRef<Array> sum) {
                    return Arrays{step(i, sum[0]())};
                  })[0]();
}

static void addLaneRules(Rules &rules) {
  using enum AtomicRMWKind;
  rules.add<VPReduceAddOp>(reduceEnabled<addi>);
  rules.add<VPReduceMulOp>(reduceEnabled<muli>);
  rules.add<VPReduceAndOp>(reduceEnabled<andi>);
  rules.add<VPReduceOrOp>(reduceEnabled<ori>);
  rules.add<VPReduceXorOp>(reduceEnabled<xori>);
  rules.add<VPReduceSMaxOp>(reduceEnabled<maxs>);
  rules.add<VPReduceSMinOp>(reduceEnabled<mins>);
  rules.add<VPReduceUMaxOp>(reduceEnabled<maxu>);
  rules.add<VPReduceUMinOp>(reduceEnabled<minu>);
  rules.add<vector_reduce_fadd>(reduceFloats<addf>);
  rules.add<vector_reduce_fmul>(reduceFloats<mulf>);
  rules.add<vector_reduce_fmaximum>(reduceFloats<maximumf>);
  rules.add<vector_reduce_fminimum>(reduceFloats<minimumf>);
  rules.add<StepVectorOp>([](Translator &b, StepVectorOp op) {
    return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
      return convert(convert(i[0], Type::integer(64)), b.typeOf(op.getType()));
    });
  });
  rules.add<vscale>([](Translator &b, vscale op) {
    return b.constant(b.typeOf(op.getType()), double(b.inputs.vscale()));
  });
}

/// The code generator decides whether it is fused.
static Scalar multiplyAdd(Translator &b, FMulAddOp op, Scalar x, Scalar y,
                          Scalar z) {
  Scalar fused = floatOp<Op::Fma>(b, op, x, y, z);
  if (b.policy == FloatPolicy::Relaxed)
    return fused;
  if (op.getFastmathFlags() != FastmathFlags::none)
    b.unsupported("its fast-math flags have no semantics yet");
  return nondet(nondet(x * y, Contract) + z, Contract);
}

void isomer::lowered::addIntrinsicRules(Rules &rules) {
  addLaneRules(rules);
  rules.elementwise<FMulAddOp>(multiplyAdd);
  rules.add<AssumeOp>(assume);
  addIntegerRules(rules);
  rules.elementwise<SqrtOp>(squareRoot);
  rules.elementwise<CopySignOp>(signCopy);
  rules.elementwise<FCeilOp>(unary<rounded<Up>>);
  rules.elementwise<FFloorOp>(unary<rounded<Down>>);
  rules.elementwise<FTruncOp>(unary<rounded<TowardZero>>);
  rules.elementwise<RoundOp>(unary<rounded<NearestAway>>);
  rules.elementwise<RoundEvenOp>(unary<rounded<NearestEven>>);
  rules.elementwise<RintOp>(unary<rounded<NearestEven>>);
  rules.elementwise<NearbyintOp>(unary<rounded<NearestEven>>);
  rules.elementwise<ACosOp>(libm<Acos, Scalar>);
  rules.elementwise<ASinOp>(libm<Asin, Scalar>);
  rules.elementwise<ATanOp>(libm<Atan, Scalar>);
  rules.elementwise<CosOp>(libm<Cos, Scalar>);
  rules.elementwise<CoshOp>(libm<Cosh, Scalar>);
  rules.elementwise<ExpOp>(libm<Exp, Scalar>);
  rules.elementwise<Exp2Op>(libm<Exp2, Scalar>);
  rules.elementwise<LogOp>(libm<Log, Scalar>);
  rules.elementwise<Log10Op>(libm<Log10, Scalar>);
  rules.elementwise<Log2Op>(libm<Log2, Scalar>);
  rules.elementwise<SinOp>(libm<Sin, Scalar>);
  rules.elementwise<SinhOp>(libm<Sinh, Scalar>);
  rules.elementwise<TanOp>(libm<Tan, Scalar>);
  rules.elementwise<TanhOp>(libm<Tanh, Scalar>);
  rules.elementwise<ATan2Op>(libm<Atan2, Scalar, Scalar>);
  rules.elementwise<PowOp>(libm<Pow, Scalar, Scalar>);
}
