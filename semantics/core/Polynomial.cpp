#include "semantics/core/Polynomial.h"

#include <numeric>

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

Polynomial Polynomial::replaced(const Monomial &monomial, Term factor,
                                const Polynomial &value) const {
  Monomial others = monomial;
  others.factors.erase(llvm::find(others.factors, factor));
  return *this - Polynomial(monomial) + Polynomial(others) * value;
}

/// Whether `factor` has bounds in other terms that bound `monomial` from above.
static bool canBound(const Polynomial::Monomial &monomial, Term factor) {
  bool hasSignOfFactor = llvm::all_of(monomial.factors, [&](Term other) {
    return other->range.low >= 0 ||
           (other == factor && llvm::count(monomial.factors, factor) == 1);
  });
  switch (factor->op) {
  case Op::Index:
  case Op::Counter:
    return hasSignOfFactor && monomial.coefficient > 0;
  case Op::Min:
  case Op::Max:
    return hasSignOfFactor;
  case Op::FloorDiv: {
    Interval divisor = factor->operands[1]->range;
    if (divisor.low != divisor.high)
      return divisor.low > 0 && monomial.factors.size() == 2 &&
             llvm::is_contained(monomial.factors, factor->operands[1]);
    return monomial.factors.size() == 1 && divisor.low > 0 &&
           divisor.fitsInt64();
  }
  default:
    return false;
  }
}

bool Polynomial::isNegative(unsigned &effort) const {
  Interval bounds = range();
  if (bounds.high < 0 || bounds.low >= 0 || !valid || effort == 0)
    return bounds.high < 0;
  --effort;

  // The newest factor goes first, so that its bound can cancel older ones.
  const Monomial *monomial = nullptr;
  Term factor = nullptr;
  for (const Monomial &summand : summands)
    for (Term candidate : summand.factors)
      if ((!factor || candidate->id > factor->id) &&
          canBound(summand, candidate)) {
        monomial = &summand;
        factor = candidate;
      }
  if (!factor)
    return false;

  Polynomial first(factor->operands[0]);
  bool grows = monomial->coefficient > 0;
  auto isNegativeAt = [&](const Polynomial &value) {
    return replaced(*monomial, factor, value).isNegative(effort);
  };
  if (factor->op == Op::Index || factor->op == Op::Counter)
    return isNegativeAt(first - constant(1));
  if (factor->op == Op::FloorDiv && monomial->factors.size() == 2) {
    // The quotient times its divisor is the dividend, rounded down.
    Polynomial least = first - Polynomial(factor->operands[1]) + constant(1);
    return (*this - Polynomial(*monomial) +
            (grows ? first : least) * constant(monomial->coefficient))
        .isNegative(effort);
  }
  if (factor->op == Op::FloorDiv) {
    // It has one value, but need not be a constant.
    auto divisor = static_cast<int64_t>(factor->operands[1]->range.low);
    Polynomial multiple = grows ? first : first - constant(divisor - 1);
    if (monomial->coefficient == INT64_MIN)
      return false;
    // Scaled so that the divisor divides the coefficient.
    int64_t common = std::gcd(monomial->coefficient, divisor);
    return ((*this - Polynomial(*monomial)) * constant(divisor / common) +
            multiple * constant(monomial->coefficient / common))
        .isNegative(effort);
  }
  Polynomial second(factor->operands[1]);
  return grows == (factor->op == Op::Min)
             ? isNegativeAt(first) || isNegativeAt(second)
             : isNegativeAt(first) && isNegativeAt(second);
}

bool Polynomial::isNegative() const {
  unsigned effort = 24;
  return isNegative(effort);
}

std::pair<Polynomial, Polynomial> Polynomial::split(Term factor) const {
  Polynomial multiple, rest;
  multiple.valid = rest.valid = valid;
  for (Monomial monomial : summands) {
    auto *found = llvm::find(monomial.factors, factor);
    bool hasFactor = found != monomial.factors.end();
    if (hasFactor)
      monomial.factors.erase(found);
    (hasFactor ? multiple : rest).add(std::move(monomial));
  }
  return {multiple, rest};
}

Polynomial Polynomial::quotient(const Monomial &divisor) const {
  Polynomial quotient;
  for (Monomial part : summands) {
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

std::optional<int64_t> Polynomial::asConstant() const {
  if (!valid || summands.size() > 1 ||
      (!summands.empty() && !summands[0].factors.empty()))
    return std::nullopt;
  return summands.empty() ? 0 : summands[0].coefficient;
}

bool Polynomial::hasDivision() const {
  return llvm::any_of(summands, [](const Monomial &monomial) {
    return llvm::any_of(monomial.factors,
                        [](Term factor) { return factor->op == Op::FloorDiv; });
  });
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
