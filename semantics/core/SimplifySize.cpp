#include "semantics/core/Polynomial.h"
#include "semantics/core/Simplify.h"

using namespace isomer;

static bool isLess(const Polynomial &a, const Polynomial &b) {
  return (a - b).isNegative();
}

static bool isAtMost(const Polynomial &a, const Polynomial &b) {
  return isLess(a, b + Polynomial::constant(1));
}

/// The part of `dividend` that is plainly a multiple of `divisor`, divided.
static Polynomial exactQuotient(const Polynomial &dividend,
                                const Polynomial::Monomial &divisor) {
  Polynomial quotient;
  for (Polynomial::Monomial part : dividend.monomials()) {
    bool divides = part.coefficient % divisor.coefficient == 0 ||
                   (part.factors.empty() && divisor.factors.empty());
    for (Term factor : divisor.factors) {
      auto *found = llvm::find(part.factors, factor);
      divides &= found != part.factors.end();
      if (divides)
        part.factors.erase(found);
    }
    part.coefficient =
        llvm::divideFloorSigned(part.coefficient, divisor.coefficient);
    if (divides)
      quotient = quotient + Polynomial(part);
  }
  return quotient;
}

static Term simplifyFloorDiv(Graph &graph, Term a, Term b) {
  Polynomial dividend(a), divisor(b);
  if (divisor.monomials().size() != 1 || divisor.monomials()[0].coefficient < 0)
    return nullptr;
  Polynomial quotient = exactQuotient(dividend, divisor.monomials()[0]);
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

/// A comparison without the summands that both of its sides have.
static Term cancel(Graph &graph, Op op, const Polynomial &a,
                   const Polynomial &b) {
  Polynomial common;
  for (const Polynomial::Monomial &own : a.monomials())
    for (const Polynomial::Monomial &other : b.monomials())
      if (own.factors == other.factors && !own.factors.empty())
        common = common + Polynomial(other);
  if (common.monomials().empty())
    return nullptr;
  Term x = (a - common).build(graph), y = (b - common).build(graph);
  return x && y ? graph.make(op, {x, y}) : nullptr;
}

static Term simplifyLess(Graph &graph, Term first, Term last) {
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
  return cancel(graph, Op::Less, a, b);
}

Term isomer::simplifySize(Graph &graph, const Node &node) {
  Term first = node.operands.front(), last = node.operands.back();
  if (node.op == Op::Wrap)
    return first->range.fitsInt64() ? first : nullptr;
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
    return isLess(a, b) || isLess(b, a) ? graph.boolean(false)
                                        : cancel(graph, Op::Equal, a, b);
  default:
    return nullptr;
  }
}
