// The ops that work on each position by itself.

#include "fuzz/generators/stablehlo/StableHlo.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using llvm::formatv;

namespace isomer::model::stablehlo {

static bool isBits(Type element) { return element.isInteger(); }
static bool hasSign(Type element) {
  return isNumber(element) && !element.isUnsignedInteger();
}

/// Often one of the splats that a simplifier looks for.
static Value partner(Draft &d, Value x) {
  if (d.random.oneIn(8))
    return x;
  return d.random.oneIn(3)
             ? dialect.splat(d, typeOf(x),
                             isBoolean(elementOf(x))
                                 ? d.random.anyOf({0., 1.})
                                 : d.random.anyOf({0., -0., 1., -1., 2., 0.5}))
             : like(d, x, shapeOf(x));
}

static Value anyComparison(Draft &d, Value x) {
  Value y = partner(d, x);
  if (d.random.oneIn(3))
    std::swap(x, y);
  return compare(d, x, y, d.random.anyOf({"EQ", "NE", "LT", "LE", "GT", "GE"}),
                 d.random.oneIn(5));
}

/// At times it picks between the very values that it has compared.
static Value select(Draft &d, Value x) {
  Value y = partner(d, x);
  Value condition =
      d.random.oneIn(2)
          ? compare(d, x, y, d.random.anyOf({"EQ", "LT", "LE", "GT", "GE"}),
                    d.random.oneIn(5))
          : dialect.of(d, RankedTensorType::get(d.random.oneIn(3) ? Extents()
                                                                  : shapeOf(x),
                                                d.getI1Type()));
  if (d.random.oneIn(4))
    condition = op(d, "not", condition, shapeOf(condition));
  if (d.random.oneIn(2))
    std::swap(x, y);
  return make(d, "stablehlo.select", {condition, x, y}, x.getType());
}

static Value clamp(Draft &d, Value x) {
  auto bound = [&] {
    return like(d, x, d.random.oneIn(2) ? Extents() : shapeOf(x));
  };
  Value low = bound();
  return op(d, "clamp", {low, x, bound()}, shapeOf(x));
}

static Value convert(Draft &d, Value x) {
  Type element = d.random.anyOf<Type>(
      {d.getI1Type(), d.getI8Type(), d.getI32Type(), d.getI64Type(),
       d.getIntegerType(8, false), d.getIntegerType(32, false), d.getF16Type(),
       d.getBF16Type(), d.getF32Type(), d.getF64Type()});
  Value result = make(d, "stablehlo.convert", x, typeOf(x).clone(element));
  return d.random.oneIn(3) ? make(d, "stablehlo.convert", result, x.getType())
                           : result;
}

static Value bitcast(Draft &d, Value x) {
  unsigned width = elementOf(x).getIntOrFloatBitWidth();
  Extents shape = shapeOf(x);
  if (width > 8 && d.random.oneIn(2)) {
    shape.push_back(2);
    width /= 2;
  }
  return make(d, "stablehlo.bitcast_convert", x,
              RankedTensorType::get(shape, d.getIntegerType(width)));
}

static Value reducePrecision(Draft &d, Value x) {
  int64_t exponent = d.random.between(2, 9);
  return op(d, "reduce_precision", x, shapeOf(x),
            formatv("exponent_bits = {0} : i32, mantissa_bits = {1} : i32",
                    exponent, d.random.between(0, 11)));
}

/// A complex number does not outlive this production.
static Value throughComplex(Draft &d, Value x) {
  Type part = elementOf(x).isF64() ? elementOf(x) : d.getF32Type();
  auto number = [&] {
    Values parts;
    for (Value own : {x, like(d, x, shapeOf(x))})
      parts.push_back(make(d, "stablehlo.convert", own, typeOf(x).clone(part)));
    return make(d, "stablehlo.complex", parts,
                typeOf(x).clone(ComplexType::get(part)));
  };
  Value z = number();
  if (d.random.oneIn(4))
    return make(d, "stablehlo.convert", z,
                typeOf(x).clone(d.random.anyOf<Type>({d.getI1Type(), part})));
  if (!d.random.oneIn(3)) {
    Value other = number();
    z = op(
        d,
        d.random.anyOf({"add", "subtract", "multiply", "maximum", "minimum"}),
        {z, other}, shapeOf(z));
  }
  return make(d, d.random.anyOf({"stablehlo.real", "stablehlo.imag"}), z,
              typeOf(x).clone(part));
}

void addElementwise(Productions &table) {
  constexpr Family family = Family::StableHloElementwise;
  auto addEach = [&](StringRef mnemonics, bool (*hasElement)(Type),
                     unsigned count) {
    for (StringRef name : llvm::split(mnemonics, ' '))
      add(table, family, name, {hasElement}, [=](Draft &d, Value x) {
        Values operands{x};
        if (count == 2)
          operands.insert(d.random.oneIn(3) ? operands.begin() : operands.end(),
                          partner(d, x));
        return op(d, name, operands, shapeOf(x));
      });
  };
  addEach("add multiply maximum minimum", isAny, 2);
  addEach("subtract divide remainder power", isNumber, 2);
  addEach("and or xor", isBits, 2);
  addEach("shift_left shift_right_arithmetic shift_right_logical", isInteger,
          2);
  addEach("atan2", isFloat, 2);
  addEach("negate", isNumber, 1);
  addEach("abs sign", hasSign, 1);
  addEach("not", isBits, 1);
  addEach("popcnt count_leading_zeros", isInteger, 1);
  addEach(
      "ceil floor round_nearest_afz round_nearest_even sqrt rsqrt cbrt "
      "exponential "
      "exponential_minus_one log log_plus_one logistic sine cosine tan tanh",
      isFloat, 1);
  add(table, family, "is_finite", {isFloat}, [](Draft &d, Value x) {
    return make(d, "stablehlo.is_finite", x, typeOf(x).clone(d.getI1Type()));
  });
  for (int twice = 0; twice < 2; ++twice) {
    add(table, family, "compare", {isAny}, anyComparison);
    add(table, family, "select", {isAny}, select);
    add(table, family, "convert", {isAny}, convert);
  }
  add(table, family, "clamp", {isNumber}, clamp);
  add(table, family, "bitcast_convert", {isNumber}, bitcast);
  add(table, family, "reduce_precision", {isFloat}, reducePrecision);
  add(table, family, "complex real imag", {isFloat}, throughComplex);
}

} // namespace isomer::model::stablehlo
