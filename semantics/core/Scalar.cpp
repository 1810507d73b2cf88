#include "semantics/core/Scalar.h"

#include <cmath>

namespace isomer {

Scalar Scalar::poisonIf(Scalar condition) const {
  Term either = graph->make(Op::Or, {condition.value, condition.poison});
  return {*graph, value, graph->make(Op::Or, {poison, either})};
}

Terms valuesOf(ArrayRef<Scalar> scalars) {
  Terms values;
  for (Scalar scalar : scalars)
    values.push_back(scalar.value);
  return values;
}

static Scalar withPoisonOf(ArrayRef<Scalar> operands, Term value) {
  Graph &graph = *operands[0].graph;
  Term poison = operands[0].poison;
  for (Scalar operand : operands.drop_front())
    if (!operand.poison->isFalse())
      poison = graph.make(Op::Or, {poison, operand.poison});
  return {graph, value, poison};
}

Scalar apply(Op op, ArrayRef<Scalar> operands) {
  return withPoisonOf(operands,
                      operands[0].graph->make(op, valuesOf(operands)));
}

Scalar apply(const Head &head, ArrayRef<Scalar> operands) {
  return withPoisonOf(operands,
                      operands[0].graph->make(head, valuesOf(operands)));
}

Scalar select(Scalar condition, Scalar a, Scalar b) {
  Graph &graph = *condition.graph;
  Term poison = graph.make(Op::Select, {condition.value, a.poison, b.poison});
  return {graph, graph.make(Op::Select, {condition.value, a.value, b.value}),
          graph.make(Op::Or, {condition.poison, poison})};
}

Scalar operator-(Scalar a) {
  return a.type().isFloat() ? apply(Op::Neg, a) : a.like(0) - a;
}

Scalar operator~(Scalar a) { return a ^ -1; }
Scalar operator!(Scalar a) { return ~a; }
Scalar operator&&(Scalar a, Scalar b) { return select(a, b, a.like(0)); }
Scalar operator||(Scalar a, Scalar b) { return select(a, a.like(1), b); }

Scalar atMost(Scalar a, Scalar b) {
  return a.type().isFloat() ? (a < b) | (a == b) : !(b < a);
}

Scalar abs(Scalar a) {
  return a.type().isFloat() ? apply(Op::Abs, a) : max(a, -a);
}

Scalar lessUnsigned(Scalar a, Scalar b) {
  return apply(Op::LessUnsigned, {a, b});
}

Scalar minUnsigned(Scalar a, Scalar b) {
  return select(lessUnsigned(a, b), a, b);
}

Scalar maxUnsigned(Scalar a, Scalar b) {
  return select(lessUnsigned(a, b), b, a);
}

Scalar shiftRightUnsigned(Scalar a, Scalar b) {
  return apply(Op::ShiftRightUnsigned, {a, b});
}

Scalar signedMin(Scalar like) {
  return like.like(APInt::getSignedMinValue(like.width()));
}

Scalar signedMax(Scalar like) { return ~signedMin(like); }

Scalar overflows(Op op, Scalar a, Scalar b, bool isSigned) {
  Scalar result = apply(op, {a, b});
  if (op == Op::Add)
    return isSigned ? (result < a) != (b < 0) : lessUnsigned(result, a);
  if (op == Op::Sub)
    return isSigned ? (result > a) != (b < 0) : lessUnsigned(a, b);
  if (a.value->isConstant())
    std::swap(a, b);
  // Against a constant it is a range, which suits sizes and the solver.
  if (b.value->isConstant() && isSigned && b.value->value.abs().sgt(1)) {
    APInt factor = b.value->value;
    APInt first = APInt::getSignedMinValue(a.width()).sdiv(factor);
    APInt second = APInt::getSignedMaxValue(a.width()).sdiv(factor);
    if (factor.isNegative())
      std::swap(first, second);
    return ((a < first) | (a > second)).poisonIf({*b.graph, b.poison});
  }
  if (b.value->isConstant() && isSigned && b.value->value.isAllOnes() &&
      a.width() > 1)
    return (a == signedMin(a)).poisonIf({*b.graph, b.poison});
  auto widen = [&](Scalar x) {
    return convert(x, Type::integer(2 * x.width()), isSigned);
  };
  return widen(a) * widen(b) != widen(result);
}

Scalar floorDiv(Scalar a, Scalar b) { return apply(Op::FloorDiv, {a, b}); }
Scalar ceilDiv(Scalar a, Scalar b) { return floorDiv(a + b - 1, b); }
Scalar mod(Scalar a, Scalar b) { return a - b * floorDiv(a, b); }

Scalar isNaN(Scalar a) { return !apply(Op::Equal, {a, a}); }
Scalar isInfinite(Scalar a) { return abs(a) == HUGE_VAL; }
Scalar isFinite(Scalar a) { return abs(a) < HUGE_VAL; }

Scalar round(Scalar a, Rounding rounding) {
  return apply({Op::Round, a.type(), rounding}, a);
}

Scalar math(MathFunction function, ArrayRef<Scalar> operands) {
  return apply({Op::Math, operands[0].type(), function}, operands);
}

/// Every use of a float's bits goes through here.
static Scalar exposeBits(Scalar a) {
  return a.value->isComputed ? nondet(a, NaNBits) : a;
}

Scalar copySign(Scalar magnitude, Scalar sign) {
  return apply(Op::CopySign, {magnitude, exposeBits(sign)});
}

Scalar ignoringNaN(Op op, Scalar a, Scalar b) {
  Scalar number = apply(op, {a, b});
  Term value = select(isNaN(a), b, select(isNaN(b), a, number)).value;
  return {*a.graph, value, number.poison};
}

Scalar fitsInteger(Scalar a, Type type, bool isSigned) {
  double limit =
      std::ldexp(1.0, static_cast<int>(type.width) - (isSigned ? 1 : 0));
  Scalar whole = round(a, TowardZero);
  return isFinite(a) & (whole >= (isSigned ? -limit : 0.0)) & (whole < limit);
}

Scalar convert(Scalar a, Type type, bool isSigned) {
  constexpr Type i64 = Type::integer(64);
  if (a.type() == type)
    return a;
  if (a.type().isSize())
    return convert(apply({Op::Convert, i64}, a), type);
  if (type.isSize())
    return apply({Op::Convert, type}, convert(a, i64, isSigned));
  isSigned |= a.type().isFloat() && type.isFloat();
  return apply({isSigned ? Op::Convert : Op::ConvertUnsigned, type}, a);
}

Scalar convertFloat(Scalar a, Type type, Rounding rounding) {
  return apply({Op::Convert, type, rounding}, a);
}

Scalar bitcast(Scalar a, Type type) {
  return a.type() == type ? a : apply({Op::Bitcast, type}, exposeBits(a));
}

Scalar isSameValue(Scalar a, Scalar b) {
  if (!a.type().isFloat())
    return a == b;
  Head bits{Op::Bitcast, Type::integer(a.width())};
  return (apply(bits, a) == apply(bits, b)) | (isNaN(a) & isNaN(b));
}

Scalar nondet(Scalar a, unsigned freedom) {
  return freedom ? apply({Op::Nondet, a.type(), freedom}, a) : a;
}

Scalar nondet(Scalar a, unsigned freedom, Scalar relative, Scalar absolute) {
  Term withFreedom = a.graph->make({Op::Nondet, a.type(), freedom | Error},
                                   {a.value, relative.value, absolute.value});
  return {*a.graph, withFreedom, a.poison};
}

} // namespace isomer
