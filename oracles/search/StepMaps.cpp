#include "oracles/search/StepMaps.h"
#include "oracles/search/Equations.h"

using namespace isomer;

/// Where the reads leave it open, AFTER's `step` may be BEFORE's in order.
static std::optional<Terms> solve(Graph &graph, const Fold &before,
                                  ArrayRef<Term> unknowns, ArrayRef<Term> own,
                                  ArrayRef<Term> others, ArrayRef<Term> step) {
  Terms differences = differencesOfReads(graph, own, others), extents;
  if (std::optional<Terms> values = solveFor(graph, unknowns, differences))
    return values;
  for (Term variable : step)
    extents.push_back(variable->isZero() ? graph.size(1)
                                         : variable->operands[0]);
  Terms ownStep = graph.indices(before.inner, before.outer.size());
  differences.push_back(
      graph.make(Op::Sub, {offsetOf(graph, ownStep, before.inner),
                           offsetOf(graph, step, extents)}));
  return solveFor(graph, unknowns, differences);
}

/// The elements of BEFORE's fold at which the outputs use `read`. False unless
/// they have that fold's own positions.
static Term whereRead(Graph &graph, const Fold &before, Term read,
                      ArrayRef<Term> outputs) {
  Term never = graph.boolean(false);
  llvm::DenseMap<Term, Term> known{{read, graph.boolean(true)}};
  auto among = [&](auto &self, ArrayRef<Term> terms) -> Term {
    Term isRead = never;
    for (Term term : terms) {
      if (term->id < read->id || term->isArray())
        continue;
      if (!known.contains(term)) {
        Term test = plainTestOf(term);
        Term own =
            test ? graph.make(Op::Select, {test, self(self, term->operands[1]),
                                           self(self, term->operands[2])})
                 : self(self, term->operands);
        known[term] = own;
      }
      isRead = graph.make(Op::Or, {isRead, known[term]});
    }
    return isRead;
  };
  Term condition = among(among, outputs);
  Terms element = graph.indices(before.outer);
  return condition->indices >> element.size() == 0
             ? graph.substitute(condition, element)
             : never;
}

std::optional<Regrouping> isomer::guessStepMaps(Graph &graph,
                                                const Fold &before,
                                                const Series &series,
                                                ArrayRef<Term> outputs) {
  // AFTER's variables take the slots after BEFORE's.
  size_t rank = before.outer.size(), used = before.domain().size();
  if (used > Node::maxVariables / 2 ||
      llvm::any_of(series.parts, [](const Fold &part) {
        return part.domain().size() > Node::maxVariables / 2;
      }))
    return std::nullopt;
  auto termsOf = [](const Fold &fold) {
    return llvm::to_vector_of<Term>(
        llvm::concat<const Term>(fold.steps, fold.inits));
  };
  const Fold &first = series.parts.front();
  Terms variables = graph.indices(first.domain(), used);
  std::optional<Terms> place =
      solve(graph, before, variables, termsOf(before),
            substituted(graph, termsOf(first), variables),
            ArrayRef(variables).take_back(first.inner.size()));
  if (!place)
    return std::nullopt;
  place->resize(first.outer.size());
  if (llvm::any_of(*place, [&](Term at) { return at->indices >> rank != 0; }))
    return std::nullopt;

  Regrouping guess{series.array, 0, *place, nullptr, {}};
  for (const Fold &fold : series.parts) {
    Terms apart = graph.indices(fold.inner, used);
    Terms steps = substituted(graph, fold.steps, *place, apart);
    auto to = solve(graph, before, graph.indices(before.inner, rank),
                    before.steps, steps, apart);
    auto from = solve(graph, before, apart, before.steps, steps, apart);
    if (!to || !from)
      return std::nullopt;
    Terms kept(used, nullptr);
    guess.maps.push_back(
        {substituted(graph, *to, kept, graph.indices(fold.inner, rank)),
         *from});
  }
  Term isRead =
      whereRead(graph, before, graph.element(series.array, *place), outputs);
  guess.region = isRead->isFalse() ? graph.boolean(true) : isRead;
  return guess;
}
