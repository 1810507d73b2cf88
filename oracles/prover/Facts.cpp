#include "oracles/prover/Facts.h"
#include "oracles/prover/Witness.h"

#include "llvm/ADT/SetVector.h"

using namespace isomer;

Terms isomer::readsOf(ArrayRef<Term> terms) {
  Terms reads;
  walkValues(terms, [&](Term term) {
    if (term->op == Op::Element)
      reads.push_back(term);
    return !term->isArray();
  });
  return reads;
}

Claim::Claim(Graph &graph, Normalizer &normalize,
             const Requirement &requirement)
    : extents(normalize(requirement.holds->extents())),
      condition(graph.implies(
          normalize(requirement.guard),
          normalize.element(requirement.holds, graph.indices(extents)))),
      isAssumption(requirement.isAssumption && requirement.maxTrips == 0) {
  assert(requirement.guard->isClosed() && requirement.holds->isArray() &&
         condition->type.isBoolean() &&
         "a requirement is an array of conditions, under one");
}

Facts::Facts(const Problem &problem, Normalizer &normalize)
    : graph(problem.graph) {
  for (const Requirement &requirement : problem.before.requirements)
    if (Claim claim(graph, normalize, requirement); !claim.condition->isTrue())
      all.push_back(std::move(claim));
}

Terms Facts::instantiate(ArrayRef<FactInstance> instances,
                         ArrayRef<Term> domain, ArrayRef<Term> goals) const {
  llvm::SetVector<Term> facts;
  for (const auto &[number, position] : instances) {
    if (number >= all.size() || position.size() != all[number].extents.size() ||
        !llvm::all_of(position, [&](Term at) {
          return isScalarOf(at, Type::size()) &&
                 isInScope(graph, at, domain, goals);
        }))
      continue;
    const Claim &claim = all[number];
    facts.insert(graph.implies(graph.inBounds(position, claim.extents),
                               graph.substitute(claim.condition, position)));
  }
  return Terms(facts.getArrayRef());
}

namespace {
struct Simplifier {
  explicit Simplifier(Graph &graph) : graph(graph) {}

  void learn(Term fact) {
    replacements[fact] = graph.boolean(true);
    if (fact->op == Op::And) {
      learn(fact->operands[0]);
      learn(fact->operands[1]);
    } else if (fact->op == Op::Xor && fact->operands[1]->isTrue()) {
      replacements[fact->operands[0]] = graph.boolean(false);
    } else if (fact->op == Op::Equal && fact->operands[1]->op == Op::Wrap &&
               fact->operands[1]->operands[0] == fact->operands[0]) {
      replacements[fact->operands[1]] = fact->operands[0];
    }
  }

  Term operator()(Term term) {
    if (term->isArray() || term->op == Op::Index)
      return term;
    if (Term found = replacements.lookup(term))
      return found;
    Term result = graph.mapOperands(term, *this);
    return replacements[term] = result;
  }

  Graph &graph;
  llvm::DenseMap<Term, Term> replacements;
};
} // namespace

Term isomer::simplifyUnder(Graph &graph, ArrayRef<Term> facts, Term term) {
  Simplifier simplifier(graph);
  for (Term fact : facts)
    if (!fact->isConstant())
      simplifier.learn(fact);
  return simplifier(term);
}
