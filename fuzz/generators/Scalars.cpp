#include "fuzz/generators/Scalars.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::arith;

FastMathFlags isomer::anyFastMath(Draft &d) {
  using enum FastMathFlags;
  if (!d.uses(Feature::Flags))
    return none;
  return d.random.anyOf(
      {nnan, ninf, nsz, arcp, contract, reassoc, afn, nnan | nsz, fast});
}

Value isomer::convertTo(Draft &d, Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (from.isIndex() && type.isInteger())
    return IndexCastOp::create(d, type, value);
  if (from.isIndex() || (type.isIndex() && !from.isInteger()))
    return convertTo(d, convertTo(d, value, d.getI32Type()), type);
  if (type.isIndex())
    return IndexCastOp::create(d, type, value);

  unsigned width = from.getIntOrFloatBitWidth();
  bool widens = width < type.getIntOrFloatBitWidth();
  if (from.isFloat() && type.isFloat()) {
    if (width == type.getIntOrFloatBitWidth())
      return convertTo(d, convertTo(d, value, d.getF32Type()), type);
    return widens ? Value(ExtFOp::create(d, type, value))
                  : TruncFOp::create(d, type, value);
  }
  if (from.isFloat())
    return convertTo(d, BitcastOp::create(d, d.getIntegerType(width), value),
                     type);
  if (type.isFloat())
    return SIToFPOp::create(d, type, value);
  if (!widens)
    return TruncIOp::create(d, type, value);
  return d.random.oneIn(2) ? Value(ExtSIOp::create(d, type, value))
                           : ExtUIOp::create(d, type, value);
}

template <typename... OpTs>
static Value anyOp(Draft &d, Value lhs, Value rhs) {
  StringRef name = d.random.anyOf<StringRef>({OpTs::getOperationName()...});
  return d
      .OpBuilder::create(d.getLoc(), d.getStringAttr(name), {lhs, rhs},
                         lhs.getType())
      ->getResult(0);
}

static bool hasFloats(Value value) {
  return getElementTypeOrSelf(value).isFloat();
}

Value isomer::accumulate(Draft &d, Value lhs, Value rhs) {
  if (d.random.oneIn(2))
    return hasFloats(lhs) ? anyOp<AddFOp>(d, lhs, rhs)
                          : anyOp<AddIOp>(d, lhs, rhs);
  if (hasFloats(lhs))
    return anyOp<MulFOp, MaximumFOp, MinimumFOp, MaxNumFOp, MinNumFOp>(d, lhs,
                                                                       rhs);
  return anyOp<MulIOp, AndIOp, OrIOp, XOrIOp, MaxSIOp, MinSIOp, MaxUIOp,
               MinUIOp>(d, lhs, rhs);
}

Value isomer::combine(Draft &d, Value lhs, Value rhs) {
  if (d.random.oneIn(2))
    return accumulate(d, lhs, rhs);
  return hasFloats(lhs) ? anyOp<SubFOp, MulFOp, DivFOp>(d, lhs, rhs)
                        : anyOp<SubIOp, MulIOp>(d, lhs, rhs);
}

Value isomer::compute(Draft &d, Type type, ValueRange inputs) {
  if (inputs.empty())
    return d.of(type);
  Value result = convertTo(d, inputs[0], type);
  for (Value input : inputs.drop_front()) {
    Value other = convertTo(d, input, type);
    result = d.random.oneIn(3) ? combine(d, other, result)
                               : combine(d, result, other);
  }
  return d.random.oneIn(inputs.size() + 1) ? combine(d, result, d.of(type))
                                           : result;
}

Value isomer::anyCondition(Draft &d) {
  Value compared =
      d.pick([](Type type) { return type.isSignlessIntOrIndex(); });
  if (!compared || d.random.oneIn(2))
    return d.of(d.getI1Type());
  auto predicate = static_cast<CmpIPredicate>(
      d.random.between(0, getMaxEnumValForCmpIPredicate()));
  return CmpIOp::create(d, predicate, compared, d.of(compared.getType()));
}

static Value anyWith(Draft &d, Type element, bool (*fits)(Type)) {
  return d.chain(
      [&](Type type) {
        return !isa<BaseMemRefType, UnrankedTensorType>(type) &&
               fits(getElementTypeOrSelf(type));
      },
      d.maybeShaped(element));
}

Value isomer::anyIntegers(Draft &d) {
  return anyWith(d, d.anyIntegerOrIndex(),
                 [](Type type) { return type.isSignlessIntOrIndex(); });
}

Value isomer::anyPlainIntegers(Draft &d) {
  return anyWith(d, d.anyInteger(),
                 [](Type type) { return type.isSignlessInteger(); });
}

Value isomer::anyFloats(Draft &d) {
  return anyWith(d, d.anyFloat(), [](Type type) { return type.isFloat(); });
}

unsigned isomer::widthOf(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
}

Value isomer::anyDivisor(Draft &d, Type type) {
  if (!canBeConstant(type) || d.random.oneIn(3))
    return d.argument(type);
  auto number = cast<IntegerAttr>(d.anyAttribute(getElementTypeOrSelf(type)));
  int64_t divisor = number.getValue().sextOrTrunc(64).getSExtValue();
  return d.constant(type, divisor == 0 ? 1 : divisor);
}

Value isomer::anyShift(Draft &d, Type type) {
  if (!canBeConstant(type) || d.random.oneIn(4))
    return d.argument(type);
  int64_t last = widthOf(type) - 1;
  return d.constant(
      type, d.random.anyOf({last, (last + 1) / 2, d.random.between(0, last)}));
}
