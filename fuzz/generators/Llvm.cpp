// The arithmetic of the llvm dialect.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::LLVM;

/// A scalar or a vector of one dimension.
static Value anyOf(Draft &d, Type element, bool isVector) {
  auto fits = [&](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return (isVector ? vector && vector.getRank() == 1 && !vector.isScalable()
                     : !isa<ShapedType>(type)) &&
           getElementTypeOrSelf(type) == element;
  };
  return d.chain(fits,
                 isVector ? VectorType::get(d.anyExtent(), element) : element);
}

static Value integers(Draft &d) {
  return anyOf(d, d.anyInteger(), d.has(Feature::Shaped));
}
static Value floats(Draft &d) {
  return anyOf(d, d.anyFloat(), d.has(Feature::Shaped));
}

static Value anyOperand(Draft &d, Type type) {
  if (d.uses(Feature::Poison))
    return PoisonOp::create(d, type);
  if (d.random.oneIn(10))
    return ZeroOp::create(d, type);
  return d.random.oneIn(3) ? ConstantOp::create(d, type, d.anyAttribute(type))
                           : d.of(type);
}

static void addFlags(Draft &d, Operation *op) {
  if (!d.uses(Feature::Flags))
    return;
  if (auto wraps = dyn_cast<IntegerOverflowFlagsInterface>(op))
    wraps.setOverflowFlags(
        static_cast<IntegerOverflowFlags>(d.random.between(1, 3)));
  if (auto exact = dyn_cast<ExactFlagInterface>(op))
    exact.setIsExact(true);
  if (auto disjoint = dyn_cast<DisjointFlagInterface>(op))
    disjoint.setIsDisjoint(true);
  if (auto natural = dyn_cast<NonNegFlagInterface>(op))
    natural.setNonNeg(true);
  if (auto fast = dyn_cast<FastmathFlagsInterface>(op))
    op->setAttr(
        fast.getFastmathAttrName(),
        FastmathFlagsAttr::get(
            d.getContext(),
            d.random.anyOf({FastmathFlags::nnan, FastmathFlags::nsz,
                            FastmathFlags::contract, FastmathFlags::fast})));
}

template <typename OpT, Value (*First)(Draft &), Value (*Other)(Draft &, Type),
          unsigned Arity>
static void arithmetic(Draft &d) {
  Values operands{First(d)};
  while (operands.size() < Arity)
    operands.push_back(Other(d, operands[0].getType()));
  addFlags(d, OpT::create(d, TypeRange(operands[0].getType()), operands));
}

template <typename OpT>
static void withPoisonFlag(Draft &d) {
  Value x = integers(d);
  OpT::create(d, x.getType(), x, d.uses(Feature::Flags));
}

static void compareAndSelect(Draft &d) {
  bool isFloat = d.random.oneIn(2);
  Value x = isFloat ? floats(d) : integers(d), y = anyOperand(d, x.getType());
  Value condition =
      isFloat
          ? Value(FCmpOp::create(
                d, static_cast<FCmpPredicate>(d.random.between(0, 15)), x, y))
          : ICmpOp::create(
                d, static_cast<ICmpPredicate>(d.random.between(0, 9)), x, y);
  if (d.random.oneIn(2))
    SelectOp::create(d, condition, x, y);
}

template <typename OpT>
static void castTo(Draft &d, Value x, Type element) {
  addFlags(d, OpT::create(d, TypeRange(withElement(x.getType(), element)),
                          ValueRange(x)));
}

template <typename FromInteger, typename FromFloat, typename Widen>
static void convert(Draft &d) {
  bool isFloat = d.random.oneIn(2);
  Value x = isFloat ? floats(d) : integers(d);
  Type widest = isFloat ? Type(d.getF64Type()) : d.getI64Type();
  Type narrow = isFloat ? Type(d.getF16Type()) : d.getI8Type();
  Type to = d.random.oneIn(2)   ? d.anyElement()
            : d.random.oneIn(2) ? widest
                                : narrow;
  if (isFloat != to.isFloat())
    isFloat ? castTo<FromFloat>(d, x, to) : castTo<FromInteger>(d, x, to);
  else if (widthOf(to) > widthOf(x.getType()))
    isFloat ? castTo<FPExtOp>(d, x, to) : castTo<Widen>(d, x, to);
  else if (widthOf(to) < widthOf(x.getType()))
    isFloat ? castTo<FPTruncOp>(d, x, to) : castTo<TruncOp>(d, x, to);
  else
    castTo<BitcastOp>(d, x, d.getIntegerType(widthOf(to)));
}

static void moveLanes(Draft &d) {
  Type element = d.anyElement();
  Value x = anyOf(d, element, /*isVector=*/true);
  int64_t length = cast<VectorType>(x.getType()).getDimSize(0);
  auto lane = [&] {
    return ConstantOp::create(d, d.getI32Type(),
                              d.random.between(0, length - 1));
  };
  SmallVector<int32_t> mask(d.anyExtent());
  std::ranges::generate(mask,
                        [&] { return d.random.between(0, 2 * length - 1); });
  Value other = anyOperand(d, element), first = lane(), second = lane();
  Value inserted = InsertElementOp::create(d, x, other, first);
  if (d.random.oneIn(2))
    ExtractElementOp::create(d, inserted, second);
  else
    ShuffleVectorOp::create(d, inserted, x, mask);
}

static Value wholeWords(Draft &d) {
  return anyOf(d, d.getIntegerType(d.random.anyOf({16, 32, 64})),
               d.has(Feature::Shaped));
}

template <typename OpT>
static void reduceLanes(Draft &d) {
  Type element = d.anyInteger();
  OpT::create(d, element, anyOf(d, element, /*isVector=*/true));
}

template <typename... OpTs>
static void addReductions(Productions &table) {
  (table.add<OpTs>(Family::Llvm, reduceLanes<OpTs>), ...);
}

template <Value (*First)(Draft &), Value (*Other)(Draft &, Type),
          unsigned Arity, typename... OpTs>
static void addArithmetic(Productions &table) {
  (table.add<OpTs>(Family::Llvm, arithmetic<OpTs, First, Other, Arity>), ...);
}

void isomer::addLlvmProductions(Productions &table) {
  constexpr Family family = Family::Llvm;
  addArithmetic<integers, anyOperand, 2, AddOp, SubOp, MulOp, AndOp, OrOp,
                XOrOp, SMaxOp, SMinOp, UMaxOp, UMinOp>(table);
  addArithmetic<integers, anyDivisor, 2, SDivOp, UDivOp, SRemOp, URemOp>(table);
  addArithmetic<integers, anyShift, 2, ShlOp, AShrOp, LShrOp>(table);
  addArithmetic<integers, anyOperand, 1, CtPopOp>(table);
  addArithmetic<floats, anyOperand, 1, FNegOp, FAbsOp>(table);
  addArithmetic<floats, anyOperand, 2, FAddOp, FSubOp, FMulOp, FDivOp, FRemOp,
                MaximumOp, MinimumOp, MaxNumOp, MinNumOp>(table);
  addArithmetic<floats, anyOperand, 3, FMAOp>(table);
  addArithmetic<integers, anyOperand, 1, BitReverseOp>(table);
  addArithmetic<wholeWords, anyOperand, 1, ByteSwapOp>(table);
  addArithmetic<integers, anyOperand, 2, SAddSat, UAddSat, SSubSat, USubSat>(
      table);
  addArithmetic<integers, anyOperand, 3, FshlOp, FshrOp>(table);
  addArithmetic<floats, anyOperand, 1, SqrtOp, FCeilOp, FFloorOp, FTruncOp,
                RoundOp, RoundEvenOp, RintOp, NearbyintOp, ACosOp, ASinOp,
                ATanOp, CosOp, CoshOp, ExpOp, Exp2Op, LogOp, Log10Op, Log2Op,
                SinOp, SinhOp, TanOp, TanhOp>(table);
  addArithmetic<floats, anyOperand, 2, CopySignOp, ATan2Op, PowOp>(table);
  addReductions<vector_reduce_add, vector_reduce_mul, vector_reduce_and,
                vector_reduce_or, vector_reduce_xor, vector_reduce_smax,
                vector_reduce_smin, vector_reduce_umax, vector_reduce_umin>(
      table);
  table.add<AbsOp>(family, withPoisonFlag<AbsOp>);
  table.add<CountLeadingZerosOp>(family, withPoisonFlag<CountLeadingZerosOp>);
  table.add<CountTrailingZerosOp>(family, withPoisonFlag<CountTrailingZerosOp>);
  table.add<ICmpOp, FCmpOp, SelectOp, ConstantOp, PoisonOp, ZeroOp>(
      family, compareAndSelect);
  table.add<SIToFPOp, FPToSIOp, SExtOp, TruncOp, BitcastOp>(
      family, convert<SIToFPOp, FPToSIOp, SExtOp>);
  table.add<UIToFPOp, FPToUIOp, ZExtOp, FPExtOp, FPTruncOp>(
      family, convert<UIToFPOp, FPToUIOp, ZExtOp>);
  table.add<InsertElementOp, ExtractElementOp, ShuffleVectorOp>(family,
                                                                moveLanes);
}
