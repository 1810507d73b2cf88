// Two folds match if their ranges, their starts and their steps at a symbolic
// position do, and AFTER's order is no freer.

#include "oracles/prover/FoldMatcher.h"

#include "llvm/ADT/Sequence.h"

using namespace isomer;

FoldMatcher::FoldMatcher(Graph &graph, FloatPolicy policy, Prove prove,
                         Term array, Fold fold)
    : array(array), before(std::move(fold)), graph(graph), policy(policy),
      prove(prove), shown(graph.element(array, graph.indices(before.outer))) {}

/// Splits the only dimension of `flat` into those of `other`, if that keeps its
/// steps and their order.
static void unflatten(Graph &graph, Fold &flat, const Fold &other) {
  if (flat.inner.size() != 1 || other.inner.size() < 2)
    return;
  Term count = graph.size(1), step = graph.size(0);
  for (Term variable : graph.indices(other.inner, flat.outer.size())) {
    if (variable->op != Op::Index || variable->operands[0]->range.low < 0)
      return;
    count = graph.make(Op::Mul, {count, variable->operands[0]});
    step =
        graph.make(Op::Add, {graph.make(Op::Mul, {step, variable->operands[0]}),
                             variable});
  }
  if (count != flat.inner[0])
    return;
  Terms variables = graph.indices(flat.outer);
  variables.push_back(step);
  flat.substitute(graph, variables);
  flat.inner = other.inner;
}

std::optional<std::pair<Fold, Fold>>
FoldMatcher::alignedWith(Term target) const {
  if (target->op != Op::Fold || target->type != array->type)
    return std::nullopt;
  Fold own = before, other(target);
  unflatten(graph, own, other);
  unflatten(graph, other, own);
  if (own.outer.size() != other.outer.size() ||
      own.inner.size() != other.inner.size() ||
      own.inits.size() != other.inits.size() ||
      (other.isOrderFree &&
       (!own.isOrderFree || (own.tiling && own.tiling != other.tiling))))
    return std::nullopt;
  return std::pair(std::move(own), std::move(other));
}

bool FoldMatcher::mayInterchange() const {
  std::optional<Fold::Combiner> combiner = before.combiner(graph);
  bool isExact =
      combiner && (!combiner->term->type.isFloat() || combiner->op == Op::Min ||
                   combiner->op == Op::Max);
  return (before.isOrderFree && !before.tiling) || isExact;
}

bool FoldMatcher::acceptPermutation(Term target, ArrayRef<unsigned> order,
                                    bool useSolver) {
  auto aligned = alignedWith(target);
  if (!aligned)
    return false;
  auto &[own, other] = *aligned;
  Terms domain = own.domain(), variables = graph.indices(domain), renamed;
  size_t rank = own.outer.size();
  auto elements = llvm::seq<unsigned>(rank),
       steps = llvm::seq<unsigned>(rank, domain.size());
  if (order.size() != domain.size() ||
      !std::is_permutation(elements.begin(), elements.end(), order.begin()) ||
      !std::is_permutation(steps.begin(), steps.end(), order.begin() + rank) ||
      !(llvm::equal(steps, order.drop_front(rank)) || mayInterchange()))
    return false;

  for (auto [extent, dim] : llvm::zip_equal(other.domain(), order)) {
    if (!prove({}, domain[dim], extent, useSolver))
      return false;
    renamed.push_back(variables[dim]);
  }
  if (renamed != graph.indices(other.domain()))
    other.substitute(graph, renamed);
  for (auto [x, y] : llvm::zip_equal(own.inits, other.inits))
    if (x->type != y->type || !prove(own.outer, x, y, useSolver))
      return false;
  for (auto [x, y] : llvm::zip_equal(own.steps, other.steps))
    if (!prove(domain, x, y, useSolver))
      return false;
  shown = graph.element(target, ArrayRef(renamed).take_front(rank));
  return true;
}
