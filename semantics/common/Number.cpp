#include "semantics/common/Number.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/ComplexFunctions.h"
#include "semantics/common/SmallFloats.h"

namespace isomer {

NumberType NumberType::of(Translator &b, mlir::Type type) {
  Type stored = b.typeOf(type);
  if (std::optional<Type> part = complexPartOf(type))
    return {Complex, stored, *part};
  if (const llvm::fltSemantics *format = smallFormatOf(type))
    return {Float, stored, Type::f32(), format};
  return of(stored.isFloat()                         ? Float
            : stored.isBoolean()                     ? Boolean
            : scalarTypeOf(type).isUnsignedInteger() ? Unsigned
                                                     : Signed,
            stored);
}

Number Number::of(Builder &b, NumberType type, double value) {
  return Number{&b, type, {}}.like(b.constant(type.real, value));
}

Scalar Number::real() const {
  if (type.smallFormat)
    return widen(bits, *type.smallFormat);
  return is(NumberType::Complex) ? parts().re : bits;
}

Complex Number::parts() const {
  return is(NumberType::Complex) ? Complex::fromBits(bits, type.real)
                                 : Complex{real(), real().like(0)};
}

Number Number::like(Scalar real) const {
  if (is(NumberType::Complex))
    return like(Complex{real, real.like(0)});
  return {b, type,
          type.smallFormat ? narrow(real, *type.smallFormat, NearestEven)
                           : real};
}

Number Number::to(NumberType other) const {
  if (other == type)
    return *this;
  Number result{b, other, {}};
  Scalar x = real();
  if (other.is(NumberType::Boolean))
    return result.like(x != 0);
  if (is(NumberType::Complex) && other.is(NumberType::Complex))
    return result.like(
        Complex{convert(x, other.real), convert(parts().im, other.real)});
  if (is(NumberType::Inexact) && other.is(NumberType::Integer)) {
    bool isSigned = other.is(NumberType::Signed);
    return result.like(convert(x, other.stored, isSigned)
                           .poisonIf(!fitsInteger(x, other.stored, isSigned)));
  }
  // A float becomes a small one with a single rounding.
  if (other.smallFormat && is(NumberType::Inexact))
    return result.like(x);
  return result.like(
      convert(x, other.real, !is(NumberType::Unsigned | NumberType::Boolean)));
}

static Scalar rounded(const Builder &b, Op op, Scalar x, Scalar y) {
  return nondet(apply(op, {x, y}), x.type().isFloat() ? relaxation(b) : 0);
}

static Number partByPart(Op op, Number x, Number y) {
  if (!x.is(NumberType::Complex))
    return x.like(rounded(*x.b, op, x.real(), y.real()));
  return x.like(Complex{rounded(*x.b, op, x.real(), y.real()),
                        rounded(*x.b, op, x.parts().im, y.parts().im)});
}

Number operator+(Number x, Number y) {
  return partByPart(x.is(NumberType::Boolean) ? Op::Or : Op::Add, x, y);
}

Number operator-(Number x, Number y) { return partByPart(Op::Sub, x, y); }

Number operator*(Number x, Number y) {
  if (!x.is(NumberType::Complex))
    return partByPart(x.is(NumberType::Boolean) ? Op::And : Op::Mul, x, y);
  return x.like(multiply(x.parts(), y.parts(), [&](Op op, Scalar p, Scalar q) {
    return rounded(*x.b, op, p, q);
  }));
}

Number operator/(Number x, Number y) {
  return x.is(NumberType::Complex)
             ? x.like(approximate(ComplexFunction::Div, {x.parts(), y.parts()}))
             : partByPart(Op::Div, x, y);
}

Number operator-(Number x) {
  if (x.type.smallFormat)
    return {x.b, x.type, negate(x.bits, *x.type.smallFormat)};
  return x.is(NumberType::Complex) ? x.like(Complex{-x.real(), -x.parts().im})
                                   : x.like(-x.bits);
}

Number conjugate(Number x) {
  return x.is(NumberType::Complex) ? x.like(Complex{x.real(), -x.parts().im})
                                   : x;
}

Number sqrt(Number x) { return x.like(apply(Op::Sqrt, x.real())); }

Number math(MathFunction function, Numbers operands) {
  Builder &b = *operands[0].b;
  Scalar result =
      math(function, llvm::map_to_vector(operands, std::mem_fn(&Number::real)));
  return operands[0].like(withinUlps(b, result, b.constant(Type::f64(), 4)));
}

Number signOf(Number x) {
  Scalar stays = x == x.like(0);
  if (x.is(floats))
    stays = isNaN(x.real()) | stays;
  return select(stays, x, select(x < x.like(0), x.like(-1), x.like(1)));
}

Scalar operator==(Number x, Number y) {
  Scalar areEqual = x.real() == y.real();
  return x.is(NumberType::Complex) ? areEqual & (x.parts().im == y.parts().im)
                                   : areEqual;
}

Scalar operator<(Number x, Number y) {
  if (x.is(NumberType::Unsigned | NumberType::Boolean))
    return lessUnsigned(x.bits, y.bits);
  Scalar isLess = x.real() < y.real();
  return x.is(NumberType::Complex)
             ? isLess | ((x.real() == y.real()) & (x.parts().im < y.parts().im))
             : isLess;
}

Scalar operator<=(Number x, Number y) {
  if (x.is(NumberType::Complex))
    return (x < y) | (x == y);
  return x.is(NumberType::Float) ? x.real() <= y.real() : !(y < x);
}

static Number extremum(Op op, Number x, Number y) {
  if (x.is(NumberType::Signed | NumberType::Float))
    return x.like(apply(op, {x.real(), y.real()}));
  if (!x.is(NumberType::Complex))
    return x.like(op == Op::Max ? maxUnsigned(x.bits, y.bits)
                                : minUnsigned(x.bits, y.bits));
  Scalar isFirst = op == Op::Max ? y < x : x < y;
  Scalar isSecond = op == Op::Max ? x < y : y < x;
  // With a NaN, or two zeros, neither comes first.
  auto partOf = [&](Scalar Complex::*part) {
    Scalar first = x.parts().*part, second = y.parts().*part;
    return select(isFirst, first,
                  select(isSecond, second,
                         select(x == y, nondet(first, ZeroSign),
                                nondet(first, Anything))));
  };
  return x.like(Complex{partOf(&Complex::re), partOf(&Complex::im)});
}

Number maximum(Number x, Number y) { return extremum(Op::Max, x, y); }
Number minimum(Number x, Number y) { return extremum(Op::Min, x, y); }

Number select(Scalar condition, Number x, Number y) {
  return {x.b, x.type, select(condition, x.bits, y.bits)};
}

Scalar anyWhere(Scalar isOpen, Scalar usual) {
  return isOpen.value->isFalse()
             ? usual
             : select(isOpen, nondet(usual, Anything), usual);
}

NumberArray tabulateNumbers(Builder &b, Index extents,
                            function_ref<Number(Index)> body) {
  NumberType type;
  Array array = b.tabulate(extents, [&](Index i) {
    Number x = body(i);
    type = x.type;
    return x.bits;
  });
  return {b, array, type};
}

Number sumOver(Builder &b, NumberType type, Index steps,
               function_ref<Number(Index)> term) {
  Scalar sum =
      b.reduce(steps, Number::of(b, type, 0).bits, [&](Index k, Scalar soFar) {
        return (Number{&b, type, soFar} + term(k)).bits;
      });
  return {&b, type, sum};
}

void noteFreeOrder(Builder &b, llvm::MutableArrayRef<Array> results,
                   std::string subject) {
  for (Array &result : results) {
    subject += " " + std::to_string(result.values->id);
    result = b.inAnyOrder(result);
  }
  if (b.policy == FloatPolicy::Spec)
    b.program.unmodelled.insert(
        {"may reduce complex numbers or small floats in any order", subject});
}

} // namespace isomer
