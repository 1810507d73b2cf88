// TOSA's elementwise ops, comparisons and cast.

#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model::tosa {

Value mul(Draft &d, Value x, Value y) {
  Type element = elementOf(x);
  RankedTensorType shiftType = scalarOf(d.getI8Type());
  Value shift;
  if (element.isSignlessInteger(32) && d.random.oneIn(2))
    shift = tosaDialect.repaired(d, shiftType,
                                 [](const APInt &n) { return n & 63; });
  else
    shift = tosaDialect.splat(d, shiftType, 0);
  if (isInteger(element) && element.getIntOrFloatBitWidth() < 32 &&
      d.random.oneIn(2))
    element = d.getI32Type();
  return MulOp::create(d, broadcastType({x, y}).clone(element), x, y, shift);
}

bool isDivisible(Type element) {
  return element.isSignlessInteger(32) || element.isSignlessInteger(64);
}

Value intDiv(Draft &d, Value x) {
  return binary<IntDivOp>(d, x, tosaDialect.divisor(d, x));
}

/// It is defined only for a finite base that is not negative.
Value power(Draft &d, Value x) {
  if (!isa<BlockArgument>(x))
    x = clampTo(d, x, d.getFloatAttr(elementOf(x), 0.25),
                d.getFloatAttr(elementOf(x), 100), NanPropagationMode::IGNORE);
  RankedTensorType type = tosaDialect.partnerType(d, x);
  if (!type.hasStaticShape() || !d.wantsConstant())
    return binary<PowOp>(d, x, d.argument(type));
  double exponent = d.random.anyOf({0.0, 0.5, 1.0, 2.0, 3.0, -0.5, -1.0});
  return binary<PowOp>(d, x, tosaDialect.splat(d, type, exponent));
}

Value negate(Draft &d, Value x) {
  Value inputZp = anyZeroPoint(d, elementOf(x));
  Value outputZp = d.random.oneIn(2) ? inputZp : anyZeroPoint(d, elementOf(x));
  return NegateOp::create(d, x.getType(), x, inputZp, outputZp);
}

static Value anyShift(Draft &d, Value x) {
  return tosaDialect.repaired(
      d, tosaDialect.partnerType(d, x), [](const APInt &n) {
        return APInt(n.getBitWidth(), n.urem(n.getBitWidth()));
      });
}

template <typename OpT>
static Value logicalShift(Draft &d, Value x) {
  return binary<OpT>(d, x, anyShift(d, x));
}

static Value arithmeticShift(Draft &d, Value x) {
  Value y = anyShift(d, x);
  return ArithmeticRightShiftOp::create(d, broadcastType({x, y}), x, y,
                                        d.random.oneIn(2));
}

Value choose(Draft &d, Value x) {
  Value y = tosaDialect.of(d, tosaDialect.partnerType(d, x));
  Value condition;
  if (isNumber(elementOf(x)) && d.random.oneIn(3)) {
    condition = compare<GreaterOp>(d, x, y);
  } else {
    Extents shape(broadcastType({x, y}).getShape());
    for (int64_t &extent : shape)
      extent = d.random.oneIn(4) ? 1 : extent;
    condition = tosaDialect.of(d, RankedTensorType::get(shape, d.getI1Type()));
  }
  if (d.random.oneIn(4))
    condition = unary<LogicalNotOp>(d, condition);
  if (d.random.oneIn(2))
    std::swap(x, y);
  return SelectOp::create(d, broadcastType({condition, x, y}), condition, x, y);
}

TypedAttr anyBound(Draft &d, Type element) {
  for (;;) {
    TypedAttr bound = d.anyAttribute(element);
    if (!element.isFloat() || !cast<FloatAttr>(bound).getValue().isNaN())
      return bound;
  }
}

static bool isLess(TypedAttr x, TypedAttr y) {
  if (auto number = dyn_cast<FloatAttr>(x))
    return number.getValue() < cast<FloatAttr>(y).getValue();
  APInt left = cast<IntegerAttr>(x).getValue();
  APInt right = cast<IntegerAttr>(y).getValue();
  return x.getType().isUnsignedInteger() ? left.ult(right) : left.slt(right);
}

Value clampTo(Draft &d, Value x, TypedAttr low, TypedAttr high,
              NanPropagationMode mode) {
  if (isLess(high, low))
    std::swap(low, high);
  return ClampOp::create(d, x.getType(), x, low, high, mode);
}

/// The least or the greatest value, at which a bound does nothing.
static TypedAttr endOf(Type element, bool isLeast) {
  if (auto type = dyn_cast<FloatType>(element))
    return FloatAttr::get(type,
                          APFloat::getInf(type.getFloatSemantics(), isLeast));
  unsigned width = element.getIntOrFloatBitWidth();
  APInt least = element.isUnsignedInteger() ? APInt::getZero(width)
                                            : APInt::getSignedMinValue(width);
  return IntegerAttr::get(element, isLeast ? least : ~least);
}

Value clamp(Draft &d, Value x) {
  auto bound = [&](bool isLow) {
    return d.random.oneIn(4) ? endOf(elementOf(x), isLow)
                             : anyBound(d, elementOf(x));
  };
  TypedAttr low = bound(true), high = bound(false);
  return clampTo(d, x, low, high, anyNanMode(d));
}

/// Often back to where an earlier cast came from.
static Value convert(Draft &d, Value x) {
  auto earlier = x.getDefiningOp<CastOp>();
  Type element = earlier && d.random.oneIn(2) ? elementOf(earlier.getInput())
                                              : anyElement(d, isAny);
  return CastOp::create(d, typeOf(x).clone(element), x);
}

template <typename OpT>
static void add(Productions &table, bool (*hasElement)(Type),
                std::vector<Step> steps) {
  table.add<OpT, ConstOp>(Family::TosaElementwise,
                          tosaDialect.chain({hasElement}, std::move(steps)));
}

template <typename... OpTs>
static void addUnary(Productions &table, bool (*hasElement)(Type)) {
  (add<OpTs>(table, hasElement, {unary<OpTs>}), ...);
}

template <typename... OpTs>
static void addBinary(Productions &table, bool (*hasElement)(Type)) {
  (add<OpTs>(table, hasElement, {with<binary<OpTs>>}), ...);
}

void addElementwise(Productions &table) {
  addUnary<CeilOp, FloorOp, ExpOp, LogOp, ReciprocalOp, RsqrtOp, SigmoidOp,
           TanhOp, ErfOp, SinOp, CosOp>(table, isFloat);
  addUnary<BitwiseNotOp, ClzOp>(table, isInteger);
  addUnary<LogicalNotOp>(table, isBoolean);
  addUnary<AbsOp>(table, isNumber);
  addUnary<IdentityOp>(table, isAny);
  addBinary<BitwiseAndOp, BitwiseOrOp, BitwiseXorOp>(table, isInteger);
  addBinary<LogicalAndOp, LogicalOrOp, LogicalXorOp>(table, isBoolean);
  add<IntDivOp>(table, isDivisible, {intDiv});
  add<PowOp>(table, isFloat, {power});
  add<LogicalLeftShiftOp>(table, isInteger, {logicalShift<LogicalLeftShiftOp>});
  add<LogicalRightShiftOp>(table, isInteger,
                           {logicalShift<LogicalRightShiftOp>});
  add<ArithmeticRightShiftOp>(table, isInteger, {arithmeticShift});
  add<MaximumOp>(table, isNumber, {with<extremum<MaximumOp>>});
  add<MinimumOp>(table, isNumber, {with<extremum<MinimumOp>>});
  add<EqualOp>(table, isAny, {with<compare<EqualOp>>});
  add<GreaterOp>(table, isNumber, {with<compare<GreaterOp>>});
  add<GreaterEqualOp>(table, isNumber, {with<compare<GreaterEqualOp>>});
  add<SelectOp>(table, isAny, {choose});

  // These have the most folds and lowerings, so they come twice as often.
  for (int copy = 0; copy < 2; ++copy) {
    addBinary<AddOp, SubOp>(table, isNumber);
    add<MulOp>(table, isNumber, {with<mul>});
    add<NegateOp>(table, isNumber, {maybe<negate>, negate});
    add<ClampOp>(table, isNumber, {maybe<clamp>, clamp});
    add<CastOp>(table, isAny, {maybe<convert>, convert});
  }
}

} // namespace isomer::model::tosa
