// Conditions on instances, made of the predicate library.

#ifndef ISOMER_PATTERNS_GUARDS_FORMULA_H
#define ISOMER_PATTERNS_GUARDS_FORMULA_H

#include "patterns/instances/Instance.h"
#include "rewrites/predicates/Conditions.h"

namespace isomer::patterns {

/// A variable, a literal, or a call of the library.
struct Expression {
  /// Null for false, or if a part of it has no value.
  mlir::PDLValue in(const Instance &instance) const;
  std::string describe(bool isNegated = false) const;

  std::optional<Variable> variable = std::nullopt;
  mlir::Attribute literal = {};
  const predicates::Condition *callee = nullptr;
  std::vector<Expression> arguments = {};
};

struct Atom {
  /// Negated or not, it is false if an argument has no value, as in PDL.
  bool holds(const Instance &instance) const;

  Expression test;
  bool isNegated = false;
};

/// All of its atoms.
using Clause = std::vector<Atom>;
/// Any of its clauses.
using Formula = std::vector<Clause>;

bool holds(const Clause &clause, const Instance &instance);
bool holds(const Formula &formula, const Instance &instance);
std::string describe(const Formula &formula);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_GUARDS_FORMULA_H
