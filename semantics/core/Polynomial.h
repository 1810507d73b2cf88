// The normal form of sums and products of sizes.

#ifndef ISOMER_SEMANTICS_CORE_POLYNOMIAL_H
#define ISOMER_SEMANTICS_CORE_POLYNOMIAL_H

#include "semantics/core/Graph.h"

namespace isomer {

class Polynomial {
public:
  struct Monomial {
    int64_t coefficient;
    Terms factors; ///< Oldest first. None is a constant.
  };

  Polynomial() = default;
  explicit Polynomial(Term size);
  explicit Polynomial(Monomial monomial) { add(std::move(monomial)); }
  static Polynomial constant(int64_t value) { return Polynomial({value, {}}); }

  Polynomial operator+(const Polynomial &other) const;
  Polynomial operator-(const Polynomial &other) const;
  Polynomial operator*(const Polynomial &other) const;

  /// False once a coefficient has overflowed or the form has grown too long.
  bool isValid() const { return valid; }
  ArrayRef<Monomial> monomials() const { return summands; }

  /// Whether this is shown to be below zero for all values of its variables.
  bool isNegative() const;

  /// The `a` and `b` of `a * factor + b`, where `b` has no such factor.
  std::pair<Polynomial, Polynomial> split(Term factor) const;
  /// The part that is plainly a multiple of `divisor`, divided.
  Polynomial quotient(const Monomial &divisor) const;
  std::optional<int64_t> asConstant() const;
  bool hasDivision() const;

  /// The term, or null if this is not valid.
  Term build(Graph &graph) const;

private:
  void add(Monomial monomial);
  Interval range() const;
  bool isNegative(unsigned &effort) const;
  /// This with `value` for `factor` in one of its monomials.
  Polynomial replaced(const Monomial &monomial, Term factor,
                      const Polynomial &value) const;

  SmallVector<Monomial, 4> summands;
  bool valid = true;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_POLYNOMIAL_H
