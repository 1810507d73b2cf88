#include "semantics/core/Polynomial.h"

using namespace isomer;

static constexpr size_t maxMonomials = 32;
static constexpr size_t maxDegree = 8;

static bool isOlder(Term a, Term b) { return a->id < b->id; }

Polynomial::Polynomial(Term size) {
  if (size->isConstant()) {
    add({size->value.getSExtValue(), {}});
    return;
  }
  // The attribute tells the terms that `build` made from those that were left
  // as they are because they have no valid form.
  if ((size->op == Op::Add || size->op == Op::Mul) && size->attribute == 1) {
    Polynomial a(size->operands[0]), b(size->operands[1]);
    *this = size->op == Op::Add ? a + b : a * b;
    return;
  }
  add({1, {size}});
}

void Polynomial::add(Monomial monomial) {
  auto *at = llvm::partition_point(summands, [&](const Monomial &other) {
    return std::ranges::lexicographical_compare(other.factors, monomial.factors,
                                                isOlder);
  });
  if (at != summands.end() && at->factors == monomial.factors)
    valid &= !__builtin_add_overflow(at->coefficient, monomial.coefficient,
                                     &at->coefficient);
  else
    at = summands.insert(at, std::move(monomial));
  valid &= summands.size() <= maxMonomials && at->factors.size() <= maxDegree;
  if (at->coefficient == 0)
    summands.erase(at);
}

Polynomial Polynomial::operator+(const Polynomial &other) const {
  Polynomial sum = *this;
  sum.valid &= other.valid;
  for (const Monomial &monomial : other.summands)
    sum.add(monomial);
  return sum;
}

Polynomial Polynomial::operator-(const Polynomial &other) const {
  return *this + other * constant(-1);
}

Polynomial Polynomial::operator*(const Polynomial &other) const {
  Polynomial product;
  product.valid = valid && other.valid;
  for (const Monomial &a : summands)
    for (const Monomial &b : other.summands) {
      Monomial both = a;
      product.valid &= !__builtin_mul_overflow(a.coefficient, b.coefficient,
                                               &both.coefficient);
      both.factors.append(b.factors);
      llvm::sort(both.factors, isOlder);
      product.add(std::move(both));
    }
  return product;
}

Interval Polynomial::range() const {
  Interval sum{0, 0};
  for (const Monomial &monomial : summands) {
    Interval product{monomial.coefficient, monomial.coefficient};
    for (Term factor : monomial.factors)
      product = product * factor->range;
    sum = sum + product;
  }
  return valid ? sum : Interval();
}

bool Polynomial::isNegative() const {
  if (range().high < 0)
    return true;
  // Where it grows with a position, try the last one: extent - 1.
  Polynomial largest;
  largest.valid = valid;
  for (const Monomial &monomial : summands) {
    bool grows = monomial.coefficient > 0 &&
                 llvm::all_of(monomial.factors,
                              [](Term term) { return term->range.low >= 0; });
    Polynomial product = constant(monomial.coefficient);
    for (Term factor : monomial.factors)
      product = product * (grows && factor->op == Op::Index
                               ? Polynomial(factor->operands[0]) - constant(1)
                               : Polynomial({1, {factor}}));
    largest = largest + product;
  }
  return largest.range().high < 0;
}

Term Polynomial::build(Graph &graph) const {
  if (!valid)
    return nullptr;
  auto join = [&](Op op, Term a, Term b) {
    return a ? graph.intern({op, Type::size(), 1}, {a, b}) : b;
  };
  Term sum = nullptr;
  for (const Monomial &monomial : summands) {
    Term product = nullptr;
    for (Term factor : monomial.factors)
      product = join(Op::Mul, product, factor);
    if (!product || monomial.coefficient != 1)
      product = join(Op::Mul, product, graph.size(monomial.coefficient));
    sum = join(Op::Add, sum, product);
  }
  return sum ? sum : graph.size(0);
}
