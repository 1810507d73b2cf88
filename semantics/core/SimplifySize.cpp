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

static Term simplifyFloorDiv(Graph &graph, Term a, Term b) {
  if (!b->isConstant() && b->range.low == b->range.high && fitsInt64(b))
    return graph.make(Op::FloorDiv,
                      {a, graph.size(static_cast<int64_t>(b->range.low))});
  Polynomial dividend(a), divisor(b);
  if (divisor.monomials().size() != 1 || divisor.monomials()[0].coefficient < 0)
    return nullptr;
  Polynomial quotient = dividend.quotient(divisor.monomials()[0]);
  Polynomial rest = dividend - quotient * divisor;
  if (isAtMost({}, rest) && (rest.monomials().empty() || isLess(rest, divisor)))
    return quotient.build(graph);
  if (!quotient.monomials().empty() && rest.isValid())
    return graph.make(Op::Add,
                      {quotient.build(graph),
                       graph.make(Op::FloorDiv, {rest.build(graph), b})});
  if (a->op == Op::FloorDiv && a->operands[1]->range.low > 0)
    return graph.make(Op::FloorDiv, {a->operands[0],
                                     graph.make(Op::Mul, {a->operands[1], b})});
  return nullptr;
}

/// The comparison with each summand on the side where it is added.
static Term balance(Graph &graph, Op op, Term first, Term last) {
  // The prover knows `Wrap(x) == x` by its form.
  if (first->op == Op::Wrap || last->op == Op::Wrap)
    return nullptr;
  Polynomial difference = Polynomial(first) - Polynomial(last), added;
  for (const Polynomial::Monomial &monomial : difference.monomials())
    if (monomial.coefficient > 0)
      added = added + Polynomial(monomial);
  Term a = added.build(graph), b = (added - difference).build(graph);
  if (!a || !b || (a == first && b == last))
    return nullptr;
  return graph.make(op, {a, b});
}

static Term simplifyLess(Graph &graph, Term first, Term last) {
  if (first->range.high < last->range.low ||
      first->range.low >= last->range.high)
    return graph.boolean(first->range.high < last->range.low);
  Polynomial a(first), b(last);
  if (isLess(a, b))
    return graph.boolean(true);
  if (isAtMost(b, a))
    return graph.boolean(false);
  if (last->op == Op::Min) {
    Term isBelowOne = graph.make(Op::Less, {first, last->operands[0]});
    return graph.make(
        Op::And,
        {isBelowOne, graph.make(Op::Less, {first, last->operands[1]})});
  }
  return balance(graph, Op::Less, first, last);
}

Term isomer::simplifySize(Graph &graph, const Node &node) {
  Term first = node.operands.front(), last = node.operands.back();
  if (node.op == Op::Wrap)
    return fitsInt64(first) ? first : nullptr;
  if (node.op == Op::FloorDiv)
    return simplifyFloorDiv(graph, first, last);
  if (node.op == Op::Less)
    return simplifyLess(graph, first, last);
  if (node.op == Op::Sub)
    return graph.make(Op::Add,
                      {first, graph.make(Op::Mul, {last, graph.size(-1)})});

  Polynomial a(first), b(last);
  switch (node.op) {
  case Op::Add:
  case Op::Mul: {
    Term normal = (node.op == Op::Add ? a + b : a * b).build(graph);
    return normal ? normal : graph.intern({node.op, node.type}, node.operands);
  }
  case Op::Min:
  case Op::Max:
    if (isAtMost(a, b))
      return node.op == Op::Min ? first : last;
    if (isAtMost(b, a))
      return node.op == Op::Min ? last : first;
    return nullptr;
  case Op::Equal:
    if (first == last)
      return graph.boolean(true);
    return isLess(a, b) || isLess(b, a)
               ? graph.boolean(false)
               : balance(graph, Op::Equal, first, last);
  default:
    return nullptr;
  }
}
