// The identities of sizes, which are kept as polynomials with bounds.

#include "semantics/core/Polynomial.h"
#include "semantics/core/Simplify.h"

using namespace isomer;

static bool isLess(const Polynomial &a, const Polynomial &b) {
  return (a - b).isNegative();
}

static bool isAtMost(const Polynomial &a, const Polynomial &b) {
  return isLess(a, b + Polynomial::constant(1));
}

static bool fitsInt64(Term size) {
  if (size->range.fitsInt64())
    return true;
  // Half of the range leaves room for the coefficients on the way.
  Polynomial value(size), half = Polynomial::constant(INT64_MAX / 2);
  return (size->range.high <= INT64_MAX || isLess(value, half) ||
          isLess(value, Polynomial::constant(INT64_MAX))) &&
         (size->range.low >= INT64_MIN || isLess(Polynomial() - half, value));
}

static Term divideByConstant(const Redex &r) {
  Interval range = r.b->range;
  if (r.b->isConstant() || range.low != range.high || !fitsInt64(r.b))
    return nullptr;
  return r.make(Op::FloorDiv,
                {r.a, r.graph.size(static_cast<int64_t>(range.low))});
}

static bool isPositiveMonomial(const Polynomial &divisor) {
  return divisor.monomials().size() == 1 &&
         divisor.monomials()[0].coefficient >= 0;
}

static Term takeOutQuotient(const Redex &r) {
  Polynomial dividend(r.a), divisor(r.b);
  if (!isPositiveMonomial(divisor))
    return nullptr;
  Polynomial quotient = dividend.quotient(divisor.monomials()[0]);
  Polynomial rest = dividend - quotient * divisor;
  if (isAtMost({}, rest) && (rest.monomials().empty() || isLess(rest, divisor)))
    return quotient.build(r.graph);
  if (quotient.monomials().empty() || !rest.isValid())
    return nullptr;
  return r.make(Op::Add, {quotient.build(r.graph),
                          r.make(Op::FloorDiv, {rest.build(r.graph), r.b})});
}

static Term mergeDivisions(const Redex &r) {
  if (r.a->op != Op::FloorDiv || r.a->operands[1]->range.low <= 0 ||
      !isPositiveMonomial(Polynomial(r.b)))
    return nullptr;
  return r.make(Op::FloorDiv,
                {r.a->operands[0], r.make(Op::Mul, {r.a->operands[1], r.b})});
}

static Term normalForm(const Redex &r) {
  Polynomial a(r.a), b(r.b);
  Term normal = (r.node.op == Op::Add ? a + b : a * b).build(r.graph);
  return normal ? normal
                : r.graph.intern({r.node.op, r.node.type}, r.node.operands);
}

static Term pickByBounds(const Redex &r) {
  Polynomial a(r.a), b(r.b);
  bool isMin = r.node.op == Op::Min;
  if (isAtMost(a, b))
    return isMin ? r.a : r.b;
  if (isAtMost(b, a))
    return isMin ? r.b : r.a;
  return nullptr;
}

static Term decideLess(const Redex &r) {
  Interval first = r.a->range, last = r.b->range;
  if (first.high < last.low || first.low >= last.high)
    return r.graph.boolean(first.high < last.low);
  Polynomial a(r.a), b(r.b);
  if (isLess(a, b))
    return r.graph.boolean(true);
  return isAtMost(b, a) ? r.graph.boolean(false) : nullptr;
}

static Term decideEqual(const Redex &r) {
  if (r.a == r.b)
    return r.graph.boolean(true);
  Polynomial a(r.a), b(r.b);
  return isLess(a, b) || isLess(b, a) ? r.graph.boolean(false) : nullptr;
}

static Term splitMinimum(const Redex &r) {
  if (r.b->op != Op::Min)
    return nullptr;
  Term isBelowOne = r.make(Op::Less, {r.a, r.b->operands[0]});
  return r.make(Op::And,
                {isBelowOne, r.make(Op::Less, {r.a, r.b->operands[1]})});
}

/// The comparison with each summand on the side where it is added.
static Term balance(const Redex &r) {
  // The prover knows `Wrap(x) == x` by its form.
  if (r.a->op == Op::Wrap || r.b->op == Op::Wrap)
    return nullptr;
  Polynomial difference = Polynomial(r.a) - Polynomial(r.b), added;
  for (const Polynomial::Monomial &monomial : difference.monomials())
    if (monomial.coefficient > 0)
      added = added + Polynomial(monomial);
  Term a = added.build(r.graph), b = (added - difference).build(r.graph);
  if (!a || !b || (a == r.a && b == r.b))
    return nullptr;
  return r.make(r.node.op, {a, b});
}

ArrayRef<Identity> isomer::sizeIdentities() {
  using enum Op;
  // clang-format off
  static constexpr Identity all[] = {
    {"sums and products have a normal form", {Add, Mul}, normalForm},
    {"x - y = x + y * -1", {Sub},
     [](const Redex &r) { return r.make(Add, {r.a, r.make(Mul, {r.b, r.graph.size(-1)})}); }},
    {"bounds decide x < y", {Less}, decideLess},
    {"x < min(y, z) = x < y & x < z", {Less}, splitMinimum},
    {"bounds decide x == y", {Equal}, decideEqual},
    {"x - z < y = x < y + z, and the like", {Less, Equal}, balance},
    {"bounds decide a minimum or a maximum", {Min, Max}, pickByBounds},
    {"x / y = x / c, if y can only be c", {FloorDiv}, divideByConstant},
    {"(q * y + x) / y = q + x / y", {FloorDiv}, takeOutQuotient},
    {"(x / y) / z = x / (y * z)", {FloorDiv}, mergeDivisions},
    {"wrap(x) = x, if x fits", {Wrap},
     [](const Redex &r) { return fitsInt64(r.a) ? r.a : nullptr; }}};
  // clang-format on
  return all;
}
