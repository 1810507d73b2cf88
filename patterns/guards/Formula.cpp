#include "patterns/guards/Formula.h"
#include "semantics/translate/Types.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace isomer::patterns {

static std::optional<SmallVector<PDLValue, 3>>
argumentsIn(const Expression &call, const Instance &instance) {
  SmallVector<PDLValue, 3> values;
  for (const Expression &argument : call.arguments)
    if (!values.emplace_back(argument.in(instance)))
      return std::nullopt;
  return values;
}

PDLValue Expression::in(const Instance &instance) const {
  if (!callee)
    return variable ? variable->in(instance) : PDLValue(literal);
  auto values = argumentsIn(*this, instance);
  return values ? callee->evaluate(*values) : PDLValue();
}

std::string Expression::describe(bool isNegated) const {
  if (variable)
    return variable->name;
  if (auto text = dyn_cast_if_present<StringAttr>(literal))
    return text.str();
  if (auto number = dyn_cast_if_present<IntegerAttr>(literal))
    return llvm::toString(number.getValue(), 10, /*Signed=*/true);
  if (literal)
    return toText(literal);
  return callee->describe(
      llvm::map_to_vector(arguments,
                          [](const Expression &x) { return x.describe(); }),
      isNegated);
}

bool Atom::holds(const Instance &instance) const {
  auto values = argumentsIn(test, instance);
  return values && bool(test.callee->evaluate(*values)) != isNegated;
}

bool holds(const Clause &clause, const Instance &instance) {
  return llvm::all_of(clause,
                      [&](const Atom &atom) { return atom.holds(instance); });
}

bool holds(const Formula &formula, const Instance &instance) {
  return llvm::any_of(
      formula, [&](const Clause &clause) { return holds(clause, instance); });
}

std::string describe(const Formula &formula) {
  auto ofAtom = [](const Atom &atom) {
    return atom.test.describe(atom.isNegated);
  };
  auto ofClause = [&](const Clause &clause) {
    return llvm::join(llvm::map_range(clause, ofAtom), ", and ");
  };
  return llvm::join(llvm::map_range(formula, ofClause), "; or ");
}

} // namespace isomer::patterns
