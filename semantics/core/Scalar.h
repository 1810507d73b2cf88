// Scalars as the semantics writes them: a term with its poison bit, and the
// operators of C++.

#ifndef ISOMER_SEMANTICS_CORE_SCALAR_H
#define ISOMER_SEMANTICS_CORE_SCALAR_H

#include "semantics/core/Graph.h"

#include <cmath>
#include <concepts>

namespace isomer {

/// An op is poison if an operand is, except for `select`, `&&` and `||`.
struct Scalar {
  Graph *graph = nullptr;
  Term value = nullptr;
  Term poison = nullptr;

  Scalar() = default;
  Scalar(Graph &graph, Term value, Term poison = nullptr)
      : graph(&graph), value(value),
        poison(poison ? poison : graph.boolean(false)) {}

  Type type() const { return value->type; }
  unsigned width() const { return type().width; }

  /// A constant of this scalar's type.
  Scalar like(const APInt &bits) const {
    return {*graph, graph->constant(type(), bits)};
  }
  Scalar like(std::integral auto number) const {
    return like(type().encodeInteger(number));
  }
  Scalar like(double number) const {
    graph->hasTypeError |= !type().isFloat() && std::trunc(number) != number;
    return like(type().encode(number));
  }
  Scalar like(Scalar other) const { return other; }

  /// This value, made poison where `condition` holds.
  Scalar poisonIf(Scalar condition) const;
};

using Scalars = SmallVector<Scalar, 4>;
Terms valuesOf(ArrayRef<Scalar> scalars);

Scalar apply(Op op, ArrayRef<Scalar> operands);
Scalar apply(const Head &head, ArrayRef<Scalar> operands);
Scalar select(Scalar condition, Scalar a, Scalar b);

/// The right operand may be a number. Integers are read as signed.
// clang-format off
Scalar operator+(Scalar a, const auto &b) { return apply(Op::Add, {a, a.like(b)}); }
Scalar operator-(Scalar a, const auto &b) { return apply(Op::Sub, {a, a.like(b)}); }
Scalar operator*(Scalar a, const auto &b) { return apply(Op::Mul, {a, a.like(b)}); }
Scalar operator/(Scalar a, const auto &b) { return apply(Op::Div, {a, a.like(b)}); }
Scalar operator%(Scalar a, const auto &b) { return apply(Op::Rem, {a, a.like(b)}); }
Scalar operator&(Scalar a, const auto &b) { return apply(Op::And, {a, a.like(b)}); }
Scalar operator|(Scalar a, const auto &b) { return apply(Op::Or, {a, a.like(b)}); }
Scalar operator^(Scalar a, const auto &b) { return apply(Op::Xor, {a, a.like(b)}); }
Scalar operator<<(Scalar a, const auto &b) { return apply(Op::ShiftLeft, {a, a.like(b)}); }
Scalar operator>>(Scalar a, const auto &b) { return apply(Op::ShiftRight, {a, a.like(b)}); }
Scalar min(Scalar a, const auto &b) { return apply(Op::Min, {a, a.like(b)}); }
Scalar max(Scalar a, const auto &b) { return apply(Op::Max, {a, a.like(b)}); }
// clang-format on

Scalar operator-(Scalar a);
Scalar operator~(Scalar a);
Scalar operator!(Scalar a);
Scalar operator&&(Scalar a, Scalar b);
Scalar operator||(Scalar a, Scalar b);

Scalar atMost(Scalar a, Scalar b);
// clang-format off
Scalar operator==(Scalar a, const auto &b) { return apply(Op::Equal, {a, a.like(b)}); }
Scalar operator!=(Scalar a, const auto &b) { return !apply(Op::Equal, {a, a.like(b)}); }
Scalar operator<(Scalar a, const auto &b) { return apply(Op::Less, {a, a.like(b)}); }
Scalar operator>(Scalar a, const auto &b) { return apply(Op::Less, {a.like(b), a}); }
Scalar operator<=(Scalar a, const auto &b) { return atMost(a, a.like(b)); }
Scalar operator>=(Scalar a, const auto &b) { return atMost(a.like(b), a); }
// clang-format on

Scalar abs(Scalar a);

// Integers.
Scalar lessUnsigned(Scalar a, Scalar b);
Scalar minUnsigned(Scalar a, Scalar b);
Scalar maxUnsigned(Scalar a, Scalar b);
Scalar shiftRightUnsigned(Scalar a, Scalar b);
Scalar signedMin(Scalar like);
Scalar signedMax(Scalar like);
/// Whether `a op b` leaves the type's range; `op` is Add, Sub or Mul.
Scalar overflows(Op op, Scalar a, Scalar b, bool isSigned);

// Sizes. The divisor must be positive.
Scalar floorDiv(Scalar a, Scalar b);
Scalar ceilDiv(Scalar a, Scalar b);
Scalar mod(Scalar a, Scalar b);

// Floats.
Scalar isNaN(Scalar a);
Scalar isInfinite(Scalar a);
Scalar isFinite(Scalar a);
Scalar round(Scalar a, Rounding rounding);
Scalar math(MathFunction function, ArrayRef<Scalar> operands);
Scalar copySign(Scalar magnitude, Scalar sign);
/// Min or Max, with a NaN losing to a number.
Scalar ignoringNaN(Op op, Scalar a, Scalar b);
/// Whether the float `a`, truncated, is an integer of `type`.
Scalar fitsInteger(Scalar a, Type type, bool isSigned);

/// Converts between any two types. A size must fit 64 bits.
Scalar convert(Scalar a, Type type, bool isSigned = true);
Scalar convertFloat(Scalar a, Type type, Rounding rounding);
Scalar bitcast(Scalar a, Type type);

/// Whether both have the same bits, or both are NaN.
Scalar isSameValue(Scalar a, Scalar b);

/// `a`, or anything else that `freedom` allows.
Scalar nondet(Scalar a, unsigned freedom);
/// The same with Freedom::Error; the bounds are f64.
Scalar nondet(Scalar a, unsigned freedom, Scalar relative, Scalar absolute);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_SCALAR_H
