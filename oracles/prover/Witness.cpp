#include "oracles/prover/Witness.h"

using namespace isomer;

bool isomer::isScalarOf(Term witness, Type type) {
  return witness && witness->type == type && !witness->isArray() &&
         witness->depth == 0 && !witness->hasUnset;
}

static Terms variablesIn(ArrayRef<Term> terms) {
  Terms variables;
  walk(terms, [&](Term term) {
    if (term->op == Op::Index)
      variables.push_back(term);
    return term->indices != 0;
  });
  return variables;
}

bool isomer::isInScope(Graph &graph, Term witness, ArrayRef<Term> domain,
                       ArrayRef<Term> goals) {
  return witness->indices == 0 ||
         llvm::all_of(variablesIn(witness), [&](Term variable) {
           uint64_t slot = variable->attribute;
           return (slot < domain.size() &&
                   variable == graph.index(slot, domain[slot])) ||
                  llvm::is_contained(variablesIn(goals), variable);
         });
}

bool isomer::isCondition(Graph &graph, Term witness, ArrayRef<Term> domain,
                         ArrayRef<Term> goals) {
  // To replace a constant would change it everywhere.
  return isScalarOf(witness, Type::boolean()) && !witness->isConstant() &&
         !witness->isNondeterministic &&
         (witness->accumulators == 0 || !goals.empty()) &&
         isInScope(graph, witness, domain, goals);
}

Term isomer::confine(Graph &graph, Term witness, Type type,
                     ArrayRef<Term> domain) {
  if (!isScalarOf(witness, type) || witness->isNondeterministic ||
      witness->accumulators != 0 ||
      size_t(llvm::bit_width(witness->indices)) > domain.size())
    return nullptr;
  return graph.substitute(witness, graph.indices(domain));
}

std::optional<Terms> isomer::confine(Graph &graph, ArrayRef<Term> sizes,
                                     size_t count, ArrayRef<Term> domain) {
  Terms confined;
  for (Term size : sizes)
    confined.push_back(confine(graph, size, Type::size(), domain));
  if (confined.size() != count || llvm::is_contained(confined, nullptr))
    return std::nullopt;
  return confined;
}
