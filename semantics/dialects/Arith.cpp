// The arith dialect, with ub.poison and casts that only change a sign's name.

#include "semantics/Rules.h"
#include "semantics/common/FlaggedOps.h"
#include "semantics/common/SmallFloats.h"
#include "semantics/dialects/llvm/Llvm.h"

#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace isomer;
using namespace mlir::arith;

template <bool IsSigned>
static Scalars multiplyExtended(Scalar x, Scalar y) {
  Type wide = Type::integer(2 * x.width());
  Scalar product = convert(x, wide, IsSigned) * convert(y, wide, IsSigned);
  return {x * y, convert(product >> x.width(), x.type())};
}

static Rounding roundingOf(std::optional<RoundingMode> mode) {
  switch (mode.value_or(RoundingMode::to_nearest_even)) {
    // clang-format off
  case RoundingMode::to_nearest_even: return NearestEven;
  case RoundingMode::downward: return Down;
  case RoundingMode::upward: return Up;
  case RoundingMode::toward_zero: return TowardZero;
  case RoundingMode::to_nearest_away: return NearestAway;
    // clang-format on
  }
  llvm_unreachable("every mode is listed");
}

/// An element of `value` as a float of the core.
static Scalar numberIn(mlir::Value value, Scalar element) {
  const llvm::fltSemantics *format = smallFormatOf(value.getType());
  return format ? widen(element, *format) : element;
}

/// `x` as an element of the op's result.
static Scalar roundToResult(Translator &b, mlir::Operation *op, Scalar x,
                            Rounding rounding) {
  mlir::Type type = op->getResult(0).getType();
  const llvm::fltSemantics *format = smallFormatOf(type);
  if (!format)
    return convertFloat(x, b.typeOf(type), rounding);
  FastMathFlagsAttr flags =
      cast<ArithFastMathInterface>(op).getFastMathFlagsAttr();
  if (flags && bitEnumContainsAny(flags.getValue(),
                                  FastMathFlags::ninf | FastMathFlags::nsz))
    b.unsupported("ninf and nsz have no meaning for a small float result yet");
  return narrow(x, *format, rounding);
}

static bool contracts(auto cast) {
  return cast &&
         bitEnumContainsAny(cast.getFastmath().value_or(FastMathFlags::none),
                            FastMathFlags::contract);
}

/// MLIR cancels an extension against a truncation if both may contract.
static bool mayCancel(mlir::Operation *op) {
  auto extension = dyn_cast<ExtFOp>(op);
  if (!contracts(extension))
    return false;
  auto function = op->getParentOfType<mlir::FunctionOpInterface>();
  bool isFound = false;
  if (!llvm::is_contained(function.getArguments(), extension.getIn()))
    function.walk([&](TruncFOp other) { isFound |= contracts(other); });
  return isFound;
}

static Scalar castFloat(Translator &b, mlir::Operation *op, Scalar x,
                        Rounding rounding) {
  mlir::Value operand = op->getOperand(0);
  x = numberIn(operand, x);
  if (b.policy != FloatPolicy::Exact && mayCancel(op)) {
    if (b.policy == FloatPolicy::Spec)
      b.program.unmodelled.insert({"may contract a truncation away", ""});
    // AFTER must not add this, which no term shows.
    if (!b.isAfter && contracts(operand.getDefiningOp<TruncFOp>()))
      x = nondet(x, smallFormatOf(operand.getType()) ? Anything : AnyRounding);
  }
  return withFastMath(b, op, x, [&](ArrayRef<Scalar> v) {
    return roundToResult(b, op, v[0], rounding);
  });
}

static Scalar negateFloat(Translator &b, NegFOp op, Scalar x) {
  const llvm::fltSemantics *format = smallFormatOf(op.getType());
  if (format && op.getFastmath() != FastMathFlags::none)
    b.unsupported("its flags have no meaning for a small float yet");
  return format ? negate(x, *format) : floatOp<Op::Neg>(b, op, x);
}

/// A scale after its trip through f8E8M0FNU. The op's documentation does not
/// say what becomes of one that is not a power of two in that type's range.
static Scalar powerOfTwo(Scalar scale, Type type) {
  Scalar wide = convert(scale, Type::f64());
  Scalar bits = bitcast(wide, Type::integer(64));
  Scalar power = bitcast(bits & (int64_t(0x7FF) << 52), Type::f64());
  Scalar result = convert(select(isNaN(wide), wide, power), type);
  return select(isNaN(wide) || isScale(wide), result, nondet(result, Anything));
}

/// The type in which a scaling op computes.
static Type arithmeticOf(Translator &b, mlir::Value value) {
  if (!smallFormatOf(value.getType()))
    return b.typeOf(value);
  b.unsupported("arithmetic on small floats has no semantics yet");
  return Type::f32();
}

static Scalar scalingExtend(Translator &b, ScalingExtFOp op, Scalar x,
                            Scalar scale) {
  Type type = arithmeticOf(b, op.getOut());
  Scalars numbers{numberIn(op.getIn(), x), numberIn(op.getScale(), scale)};
  return withFastMath(b, op, numbers, [&](ArrayRef<Scalar> v) {
    return convert(v[0], type) * powerOfTwo(v[1], type);
  });
}

static Scalar scalingTruncate(Translator &b, ScalingTruncFOp op, Scalar x,
                              Scalar scale) {
  Type type = arithmeticOf(b, op.getIn());
  Scalars numbers{numberIn(op.getIn(), x), numberIn(op.getScale(), scale)};
  return withFastMath(b, op, numbers, [&](ArrayRef<Scalar> v) {
    return roundToResult(b, op, v[0] / powerOfTwo(v[1], type),
                         roundingOf(op.getRoundingmode()));
  });
}

static Arrays selectOp(Translator &b, SelectOp op) {
  Arrays operands = b[op->getOperands()];
  if (!isa<mlir::ShapedType>(op.getCondition().getType()))
    return {b.choose(operands[0](), operands[1], operands[2])};
  return b.mapElements(
      op, [](ArrayRef<Scalar> x) { return Scalars{select(x[0], x[1], x[2])}; });
}

static Array poisonOp(Translator &b, mlir::ub::PoisonOp op) {
  std::optional<ArrayType> type = b.inputs.typeOf(op.getType());
  if (!type || !type->isRanked || isMemRef(op.getType()) ||
      !isa<mlir::ub::PoisonAttr>(op.getValue()) ||
      mlir::ShapedType::isDynamicShape(type->shape)) {
    b.unsupported("only a fully poisoned value of static shape has semantics");
    return {};
  }
  return b.splat(b.sizes(type->shape), b.poison(type->element));
}

/// StableHLO has no scalars and no `index`. It holds extents in tensors.
static bool castsExtents(mlir::Type from, mlir::Type to) {
  auto rankOf = [](mlir::Type type) -> int64_t {
    auto tensor = dyn_cast<mlir::RankedTensorType>(type);
    return tensor ? tensor.getRank() : isa<mlir::ShapedType>(type) ? -1 : 0;
  };
  mlir::Type x = mlir::getElementTypeOrSelf(from),
             y = mlir::getElementTypeOrSelf(to);
  return (isa<mlir::TensorType>(from) || isa<mlir::TensorType>(to)) &&
         rankOf(from) >= 0 && rankOf(from) == rankOf(to) &&
         x.isSignlessIntOrIndex() && y.isSignlessIntOrIndex() &&
         (x == y || x.isIndex() || y.isIndex());
}

static Arrays unrealizedCast(Translator &b,
                             mlir::UnrealizedConversionCastOp op) {
  auto withoutSign = [&](mlir::Type type) {
    type = lowered::asVector(type) ? lowered::asVector(type) : type;
    mlir::Type element = mlir::getElementTypeOrSelf(type);
    if (element.isIntOrIndex())
      element = mlir::IntegerType::get(op.getContext(), b.typeOf(type).width);
    auto shaped = dyn_cast<mlir::ShapedType>(type);
    return shaped ? mlir::Type(shaped.clone(element)) : element;
  };
  if (op->getNumOperands() == 1 && op->getNumResults() == 1)
    if (std::optional<Array> cast = lowered::castMemRef(
            b, b[op->getOperand(0)], op->getOperand(0).getType(),
            op->getResult(0).getType()))
      return {*cast};
  if (op->getNumOperands() == 1 && op->getNumResults() == 1 &&
      castsExtents(op->getOperand(0).getType(), op->getResult(0).getType())) {
    Array from = b[op->getOperand(0)];
    return {b.tabulate(from.extents(), [&](Index i) {
      return convert(from(i), b.typeOf(op->getResult(0)));
    })};
  }
  if (!llvm::equal(llvm::map_range(op.getOperandTypes(), withoutSign),
                   llvm::map_range(op.getResultTypes(), withoutSign)))
    b.unsupported("only a cast between integers of one width has semantics");
  return b[op.getOperands()];
}

static void addIntegerRules(Rules &rules) {
  rules.elementwise<AddIOp>(wrapping<AddIOp, Op::Add>);
  rules.elementwise<SubIOp>(wrapping<SubIOp, Op::Sub>);
  rules.elementwise<MulIOp>(wrapping<MulIOp, Op::Mul>);
  rules.elementwise<AddUIExtendedOp>([](Scalar x, Scalar y) {
    return Scalars{x + y, overflows(Op::Add, x, y, /*isSigned=*/false)};
  });
  rules.elementwise<MulSIExtendedOp>(multiplyExtended<true>);
  rules.elementwise<MulUIExtendedOp>(multiplyExtended<false>);
  rules.elementwise<DivSIOp>(exactDivision<DivSIOp, divideSigned>);
  rules.elementwise<DivUIOp>(exactDivision<DivUIOp, divideUnsigned>);
  rules.elementwise<CeilDivSIOp>(division<ceilDivideSigned>);
  rules.elementwise<CeilDivUIOp>(division<ceilDivideUnsigned>);
  rules.elementwise<FloorDivSIOp>(division<floorDivideSigned>);
  rules.elementwise<RemSIOp>(division<remainderSigned>);
  rules.elementwise<RemUIOp>(division<remainderUnsigned>);
  rules.elementwise<AndIOp>([](Scalar x, Scalar y) { return x & y; });
  rules.elementwise<OrIOp>([](Scalar x, Scalar y) { return x | y; });
  rules.elementwise<XOrIOp>([](Scalar x, Scalar y) { return x ^ y; });
  rules.elementwise<ShLIOp>(shiftLeft<ShLIOp>);
  rules.elementwise<ShRSIOp>(exactShift<ShRSIOp, Op::ShiftRight>);
  rules.elementwise<ShRUIOp>(exactShift<ShRUIOp, Op::ShiftRightUnsigned>);
  rules.elementwise<MaxSIOp>([](Scalar x, Scalar y) { return max(x, y); });
  rules.elementwise<MinSIOp>([](Scalar x, Scalar y) { return min(x, y); });
  rules.elementwise<MaxUIOp>(maxUnsigned);
  rules.elementwise<MinUIOp>(minUnsigned);
  rules.elementwise<CmpIOp>([](Translator &, CmpIOp op, Scalar x, Scalar y) {
    return compare(op.getPredicate(), x, y);
  });
}

static void addFloatRules(Rules &rules) {
  rules.elementwise<NegFOp>(negateFloat);
  rules.elementwise<AddFOp>(floatOp<Op::Add, Scalar, Scalar>);
  rules.elementwise<SubFOp>(floatOp<Op::Sub, Scalar, Scalar>);
  rules.elementwise<MulFOp>(floatOp<Op::Mul, Scalar, Scalar>);
  rules.elementwise<DivFOp>(floatOp<Op::Div, Scalar, Scalar>);
  rules.elementwise<RemFOp>(floatOp<Op::Rem, Scalar, Scalar>);
  rules.elementwise<MaximumFOp>(floatOp<Op::Max, Scalar, Scalar>);
  rules.elementwise<MinimumFOp>(floatOp<Op::Min, Scalar, Scalar>);
  rules.elementwise<MaxNumFOp>(numberOp<Op::Max>);
  rules.elementwise<MinNumFOp>(numberOp<Op::Min>);
  rules.elementwise<CmpFOp>([](Translator &b, CmpFOp op, Scalar x, Scalar y) {
    return withFastMath(b, op, {x, y}, [&](ArrayRef<Scalar> v) {
      return compare(op.getPredicate(), v[0], v[1]);
    });
  });
}

static void addCastRules(Rules &rules) {
  rules.elementwise<ExtSIOp>(castSigned);
  rules.elementwise<ExtUIOp>(castUnsigned);
  rules.elementwise<TruncIOp>(truncateInteger<TruncIOp>);
  rules.elementwise<IndexCastOp>(castSigned);
  rules.elementwise<IndexCastUIOp>(castUnsigned);
  rules.elementwise<SIToFPOp>(castSigned);
  rules.elementwise<UIToFPOp>(castUnsigned);
  rules.elementwise<FPToSIOp>(floatToInteger<true>);
  rules.elementwise<FPToUIOp>(floatToInteger<false>);
  rules.elementwise<ExtFOp>([](Translator &b, ExtFOp op, Scalar x) {
    return castFloat(b, op, x, NearestEven);
  });
  rules.elementwise<TruncFOp>([](Translator &b, TruncFOp op, Scalar x) {
    return castFloat(b, op, x, roundingOf(op.getRoundingmode()));
  });
  rules.elementwise<ScalingExtFOp>(scalingExtend);
  rules.elementwise<ScalingTruncFOp>(scalingTruncate);
  rules.elementwise<BitcastOp>([](Translator &b, BitcastOp op, Scalar x) {
    return bitcast(x, b.typeOf(op.getType()));
  });
  rules.add<mlir::UnrealizedConversionCastOp>(unrealizedCast);
}

void isomer::addArithRules(Rules &rules) {
  rules.add<ConstantOp>([](Translator &b, ConstantOp op) {
    return constantOf(b, op.getValue());
  });
  rules.add<SelectOp>(selectOp);
  rules.add<mlir::ub::PoisonOp>(poisonOp);
  addIntegerRules(rules);
  addFloatRules(rules);
  addCastRules(rules);

  rules.readsInAll("arith", "fastmath", "overflowFlags", "isExact");
  rules.reads<ConstantOp, mlir::ub::PoisonOp>("value");
  rules.reads<CmpIOp, CmpFOp>("predicate");
  rules.reads<TruncFOp, ScalingTruncFOp>("roundingmode");

  rules.supports<BitcastOp, ConstantOp, ExtFOp, NegFOp, ScalingExtFOp,
                 ScalingTruncFOp, SelectOp, TruncFOp, mlir::ub::PoisonOp>(
      BitEncodedTypes::AsBits);
  rules.supports<AddFOp, CmpFOp, DivFOp, FPToSIOp, FPToUIOp, MaximumFOp,
                 MaxNumFOp, MinimumFOp, MinNumFOp, MulFOp, RemFOp, SubFOp>(
      BitEncodedTypes::InF32);
}
