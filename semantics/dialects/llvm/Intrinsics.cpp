// The intrinsics of the llvm dialect that math and vector ops are lowered to,
// and their like.

#include "semantics/Rules.h"
#include "semantics/common/MathOps.h"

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

void isomer::addLlvmIntrinsicRules(Rules &rules) {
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
