// The scalar and vector arithmetic of the llvm dialect, after LLVM's reference.

#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/common/FlaggedOps.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/FunctionPair.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace isomer;
using namespace mlir::LLVM;

/// Unlike `arith.remsi`, it is undefined wherever the division is.
static Scalar signedRemainder(Translator &b, SRemOp, Scalar x, Scalar y) {
  divideSigned(b, x, y);
  return remainderSigned(b, x, y);
}

template <typename OpT>
static Scalar fromUnsigned(Translator &b, OpT op, Scalar x) {
  Scalar result = castUnsigned(b, op, x);
  return op.getNonNeg() ? result.poisonIf(x < 0) : result;
}

template <typename OpT, Op CoreOp>
static Scalar countZeros(Translator &, OpT op, Scalar x) {
  Scalar count = apply(CoreOp, x);
  return op.getIsZeroPoison() ? count.poisonIf(x == 0) : count;
}

static Array constant(Translator &b, ConstantOp op) {
  Type type = b.typeOf(op.getType());
  auto integer = dyn_cast<mlir::IntegerAttr>(op.getValue());
  auto real = dyn_cast<mlir::FloatAttr>(op.getValue());
  if (b.failure)
    return {};
  if (isa<mlir::VectorType>(storageOf(op.getType())) || (!integer && !real))
    return constantOf(b, op.getValue());
  // An integer may be written in another width, or as the bits of a float.
  if (integer && type.isInteger() && integer.getType().isInteger(1))
    return b.constant(type, integer.getValue().zext(type.width));
  if (integer && type.isInteger())
    return b.constant(type, integer.getValue().sextOrTrunc(type.width));
  if (real && type.isInteger() &&
      real.getType().getIntOrFloatBitWidth() == type.width)
    return b.constant(type, real.getValue().bitcastToAPInt());
  return constantOf(b, op.getValue());
}

static Scalar laneOf(Translator &b, mlir::Value position) {
  return convert(b.scalar(position), Type::size(), /*isSigned=*/false);
}

static Scalar extractElement(Translator &b, ExtractElementOp op) {
  Array vector = b[op.getVector()];
  Scalar lane = laneOf(b, op.getPosition());
  return vector(max(min(lane, vector.extent(0) - 1), 0))
      .poisonIf(!b.inBounds(lane, vector.extent(0)));
}

static Array insertElement(Translator &b, InsertElementOp op) {
  Array vector = b[op.getVector()];
  Scalar lane = laneOf(b, op.getPosition());
  return b.tabulate(vector.extents(), [&](Index i) {
    return select(i[0] == lane, b.scalar(op.getValue()), vector(i))
        .poisonIf(!b.inBounds(lane, vector.extent(0)));
  });
}

static Array shuffle(Translator &b, ShuffleVectorOp op) {
  Array both = concat(b, b[op->getOperands()], 0);
  Scalars lanes;
  for (int32_t lane : op.getMask())
    lanes.push_back(lane < 0 ? b.poison(both.type()) : both(b.size(lane)));
  // A scalable shuffle has the same entry for every lane.
  return b.tabulate(b.extentsOf(op.getType()),
                    [&](Index i) { return pick(lanes, i[0]); });
}

static Scalar selectOp(Translator &b, SelectOp op, Scalar condition, Scalar x,
                       Scalar y) {
  if (op.getFastmathFlags() != FastmathFlags::none)
    b.unsupported("its fast-math flags have no semantics yet");
  return select(condition, x, y);
}

static Array bitCast(Translator &b, BitcastOp op) {
  Type type = b.typeOf(op.getType());
  Array source = b[op.getArg()];
  if (type.width != source.type().width ||
      isa<mlir::VectorType>(op.getType()) != (source.rank() > 0)) {
    b.unsupported("only a cast of each element on its own has semantics");
    return {};
  }
  return b.tabulate(source.extents(),
                    [&](Index i) { return bitcast(source(i), type); });
}

/// Poison becomes some value, which is the same for all uses. Each such op has
/// an input of its own for that, which BEFORE need not keep to.
static Array freeze(Translator &b, FreezeOp op) {
  Array x = b[op.getVal()];
  bool isUnset = x.values->op == Op::Tabulate &&
                 x.values->operands.back()->op == Op::Unset;
  bool isNeverPoison =
      x.poison->op == Op::Tabulate && x.poison->operands.back()->isFalse();
  if (Machine::isHandle(x) || (x.values->hasUnset && !isUnset) ||
      hasOp(x.values, Op::State) ||
      ((isUnset || !isNeverPoison) && b.isInLoop()))
    b.unsupported("it has no semantics for such an operand yet");
  if (b.failure || (isNeverPoison && !isUnset))
    return x;
  std::string name;
  for (unsigned number = 1;
       name.empty() ||
       !b.program.unmodelled.insert({"freezes poison", name}).second;
       ++number)
    name = "the choice of freeze " + std::to_string(number);
  Array choice = b.inputs.named(name, op.getType())->array;
  return b.tabulate(x.extents(), [&](Index i) {
    Scalar any = nondet(choice(i), Anything);
    return isUnset ? any
                   : select({b.graph, x(i).poison}, any, {b.graph, x(i).value});
  });
}

/// Both dialects number their predicates alike.
static Arrays compareIntegers(Translator &b, ICmpOp op) {
  if (isa<LLVMPointerType>(op.getLhs().getType()))
    return {lowered::comparePointers(b, op)};
  return b.mapElements(op, [&](ArrayRef<Scalar> x) {
    return Scalars{
        compare(static_cast<mlir::arith::CmpIPredicate>(op.getPredicate()),
                x[0], x[1])};
  });
}

static void addIntegerRules(Rules &rules) {
  rules.elementwise<AddOp>(wrapping<AddOp, Op::Add>);
  rules.elementwise<SubOp>(wrapping<SubOp, Op::Sub>);
  rules.elementwise<MulOp>(wrapping<MulOp, Op::Mul>);
  rules.elementwise<SDivOp>(exactDivision<SDivOp, divideSigned>);
  rules.elementwise<UDivOp>(exactDivision<UDivOp, divideUnsigned>);
  rules.elementwise<SRemOp>(signedRemainder);
  rules.elementwise<URemOp>(division<remainderUnsigned>);
  rules.elementwise<AndOp>([](Scalar x, Scalar y) { return x & y; });
  rules.elementwise<XOrOp>([](Scalar x, Scalar y) { return x ^ y; });
  rules.elementwise<OrOp>([](Translator &, OrOp op, Scalar x, Scalar y) {
    return op.getIsDisjoint() ? (x | y).poisonIf((x & y) != 0) : x | y;
  });
  rules.elementwise<ShlOp>(shiftLeft<ShlOp>);
  rules.elementwise<AShrOp>(exactShift<AShrOp, Op::ShiftRight>);
  rules.elementwise<LShrOp>(exactShift<LShrOp, Op::ShiftRightUnsigned>);
  rules.elementwise<SMaxOp>([](Scalar x, Scalar y) { return max(x, y); });
  rules.elementwise<SMinOp>([](Scalar x, Scalar y) { return min(x, y); });
  rules.elementwise<UMaxOp>(maxUnsigned);
  rules.elementwise<UMinOp>(minUnsigned);
  rules.elementwise<AbsOp>([](Translator &, AbsOp op, Scalar x) {
    return op.getIsIntMinPoison() ? abs(x).poisonIf(x == signedMin(x)) : abs(x);
  });
  rules.elementwise<CtPopOp>([](Scalar x) { return apply(Op::Ones, x); });
  rules.elementwise<CountLeadingZerosOp>(
      countZeros<CountLeadingZerosOp, Op::LeadingZeros>);
  rules.elementwise<CountTrailingZerosOp>(
      countZeros<CountTrailingZerosOp, Op::TrailingZeros>);
  rules.add<ICmpOp>(compareIntegers);
}

static void addFloatRules(Rules &rules) {
  rules.elementwise<FNegOp>(floatOp<Op::Neg, Scalar>);
  rules.elementwise<FAbsOp>(floatOp<Op::Abs, Scalar>);
  rules.elementwise<FAddOp>(floatOp<Op::Add, Scalar, Scalar>);
  rules.elementwise<FSubOp>(floatOp<Op::Sub, Scalar, Scalar>);
  rules.elementwise<FMulOp>(floatOp<Op::Mul, Scalar, Scalar>);
  rules.elementwise<FDivOp>(floatOp<Op::Div, Scalar, Scalar>);
  rules.elementwise<FRemOp>(floatOp<Op::Rem, Scalar, Scalar>);
  rules.elementwise<FMAOp>(floatOp<Op::Fma, Scalar, Scalar, Scalar>);
  rules.elementwise<MaximumOp>(floatOp<Op::Max, Scalar, Scalar>);
  rules.elementwise<MinimumOp>(floatOp<Op::Min, Scalar, Scalar>);
  rules.elementwise<MaxNumOp>(numberOp<Op::Max>);
  rules.elementwise<MinNumOp>(numberOp<Op::Min>);
  rules.elementwise<FCmpOp>([](Translator &b, FCmpOp op, Scalar x, Scalar y) {
    return withFastMath(b, op, {x, y}, [&](ArrayRef<Scalar> v) {
      return compare(static_cast<mlir::arith::CmpFPredicate>(op.getPredicate()),
                     v[0], v[1]);
    });
  });
}

static void addCastRules(Rules &rules) {
  rules.elementwise<SExtOp>(castSigned);
  rules.elementwise<ZExtOp>(fromUnsigned<ZExtOp>);
  rules.elementwise<TruncOp>(truncateInteger<TruncOp>);
  rules.elementwise<SIToFPOp>(castSigned);
  rules.elementwise<UIToFPOp>(fromUnsigned<UIToFPOp>);
  rules.elementwise<FPToSIOp>(floatToInteger<true>);
  rules.elementwise<FPToUIOp>(floatToInteger<false>);
  auto toFloat = [](Translator &b, mlir::Operation *op, Scalar x) {
    return convertFloat(x, b.typeOf(op->getResult(0)), NearestEven);
  };
  rules.elementwise<FPExtOp>(toFloat);
  rules.elementwise<FPTruncOp>(toFloat);
  rules.add<BitcastOp>(bitCast);
}

void isomer::addLlvmRules(Rules &rules) {
  rules.add<ConstantOp>(constant);
  rules.elementwise<SelectOp>(selectOp);
  rules.add<FreezeOp>(freeze);
  rules.add<ExtractElementOp>(extractElement);
  rules.add<InsertElementOp>(insertElement);
  rules.add<ShuffleVectorOp>(shuffle);
  addIntegerRules(rules);
  addFloatRules(rules);
  addCastRules(rules);
  lowered::addAggregateRules(rules);
  lowered::addCallRules(rules);
  lowered::addIntrinsicRules(rules);
  lowered::addMemoryRules(rules);
  lowered::addPointerRules(rules);

  rules.readsInAll("llvm", "fastmathFlags", "overflowFlags", "isExact",
                   "nonNeg");
  rules.reads<ConstantOp>("value");
  rules.reads<OrOp>("isDisjoint");
  rules.reads<ICmpOp, FCmpOp>("predicate");
  rules.reads<AbsOp>("is_int_min_poison");
  rules.reads<CountLeadingZerosOp, CountTrailingZerosOp>("is_zero_poison");
  rules.reads<ShuffleVectorOp>("mask");
}
