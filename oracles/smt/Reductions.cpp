#include "oracles/smt/Reductions.h"
#include "oracles/smt/Facts.h"
#include "oracles/smt/Regrouping.h"

#include "llvm/ADT/Sequence.h"

#include <map>

using namespace isomer;

static constexpr unsigned maxOrders = 150, maxSolvedOrders = 4;

static void sortById(Terms &terms) {
  llvm::sort(terms, [](Term a, Term b) { return a->id < b->id; });
  terms.erase(llvm::unique(terms), terms.end());
}

/// Those that a fold reads come before it.
static Terms foldsIn(ArrayRef<Term> terms) {
  Terms folds;
  walk(terms, [&](Term term) {
    if (term->op == Op::Fold)
      folds.push_back(term);
    return true;
  });
  sortById(folds);
  return folds;
}

/// `term` with `replace` applied to each Element, not looking into arrays.
static Term replaceReads(Graph &graph, Term term,
                         llvm::function_ref<Term(Term)> replace,
                         llvm::DenseMap<Term, Term> &done) {
  if (term->isArray())
    return term;
  if (Term found = done.lookup(term))
    return found;
  Term result = graph.mapOperands(term, [&](Term operand) {
    return replaceReads(graph, operand, replace, done);
  });
  if (result->op == Op::Element)
    result = replace(result);
  return done[term] = result;
}

Term Reductions::rewrite(Term term) {
  auto counterpartOf = [&](Term read) {
    Term value = counterparts.lookup(read->operands[0]);
    if (!value)
      kept.insert(read->operands[0]);
    return value ? graph.substitute(value, read->operands.drop_front()) : read;
  };
  return counterparts.empty()
             ? term
             : replaceReads(graph, term, counterpartOf, rewritten);
}

Term Reductions::withConstants(Term term) {
  auto constantOf = [&](Term read) {
    return constants.lookup_or(read->operands[0], read);
  };
  llvm::DenseMap<Term, Term> done;
  return constants.empty() ? term : replaceReads(graph, term, constantOf, done);
}

void Reductions::findConstants(ArrayRef<Term> after, Prove prove) {
  for (Term array : foldsIn(after)) {
    if (!array->type.isBoolean() || constants.contains(array))
      continue;
    Fold fold(array);
    Term init = withConstants(fold.inits[0]);
    for (bool value : {false, true}) {
      Term start = graph.boolean(value);
      Term step = graph.substitute(withConstants(fold.steps[0]), {}, start);
      if (init != graph.boolean(!value) &&
          prove(fold.outer, start, init, true) &&
          prove(fold.domain(), start, step, true)) {
        constants[array] = start;
        break;
      }
    }
  }
}

/// Folds that read different arrays are not worth comparing.
static Terms arraysReadBy(ArrayRef<Term> parts) {
  Terms arrays;
  for (Term read : readsOf(parts))
    if (read->operands[0]->op != Op::Table && read->operands.size() > 1 &&
        !read->isClosed())
      arrays.push_back(read->operands[0]);
  sortById(arrays);
  return arrays;
}

static Terms arraysReadBy(const Fold &fold) {
  Terms parts = fold.inits;
  parts.append(fold.steps);
  return arraysReadBy(parts);
}

bool Reductions::matchesInOrder(const Fold &before, Fold after,
                                ArrayRef<unsigned> order, Prove prove,
                                bool useSolver) {
  Terms domain = before.domain(), variables = graph.indices(domain), renamed;
  for (auto [extent, dim] : llvm::zip_equal(after.domain(), order)) {
    if (!prove({}, domain[dim], extent, useSolver))
      return false;
    renamed.push_back(variables[dim]);
  }
  if (renamed != graph.indices(after.domain()))
    after.substitute(graph, renamed);
  for (auto [x, y] : llvm::zip_equal(before.inits, after.inits))
    if (x->type != y->type || !prove(before.outer, x, y, useSolver))
      return false;
  return llvm::equal(before.steps, after.steps, [&](Term x, Term y) {
    return prove(domain, x, y, useSolver);
  });
}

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

std::optional<Reductions::Order>
Reductions::findOrder(Fold before, Fold after, Prove prove, bool useSolver) {
  unflatten(graph, before, after);
  unflatten(graph, after, before);
  if (before.outer.size() != after.outer.size() ||
      before.inner.size() != after.inner.size() ||
      before.inits.size() != after.inits.size() ||
      (after.isOrderFree && (!before.isOrderFree ||
                             (before.tiling && before.tiling != after.tiling))))
    return std::nullopt;
  std::optional<Fold::Combiner> combiner = before.combiner(graph);
  bool isExact =
      combiner && (!combiner->term->type.isFloat() || combiner->op == Op::Min ||
                   combiner->op == Op::Max);
  bool mayInterchange = (before.isOrderFree && !before.tiling) || isExact;

  Terms own = before.domain(), other = after.domain();
  Order order = llvm::to_vector<4>(llvm::seq<unsigned>(own.size()));
  auto *inner = order.begin() + before.outer.size();
  unsigned tried = 0, visited = 0;
  do {
    bool hasExtents = llvm::equal(order, other, [&](unsigned dim, Term extent) {
      return own[dim] == extent || !own[dim]->isConstant() ||
             !extent->isConstant();
    });
    if (!hasExtents)
      continue;
    if (matchesInOrder(before, after, order, prove, useSolver))
      return Order(order.begin(), inner);
    ++tried;
  } while (++visited < 10 * maxOrders &&
           tried < (useSolver ? maxSolvedOrders : maxOrders) &&
           (std::next_permutation(order.begin(), inner) ||
            (mayInterchange && std::next_permutation(inner, order.end()))));
  return std::nullopt;
}

Term Reductions::findPermuted(const Fold &fold, ArrayRef<Term> candidates,
                              Prove prove) {
  for (bool useSolver : {false, true})
    for (Term target : candidates)
      if (target->type == fold.inits[0]->type)
        if (auto order = findOrder(fold, Fold(target), prove, useSolver))
          return graph.element(target,
                               llvm::map_to_vector(*order, [&](unsigned dim) {
                                 return graph.index(dim, fold.outer[dim]);
                               }));
  return nullptr;
}

Term Reductions::findRegrouped(const Fold &fold, ArrayRef<Term> targets,
                               ArrayRef<Term> outputs, Term otherwise,
                               Prove prove) {
  Regrouping regrouping(graph, policy, prove, fold);
  Terms arrays = arraysReadBy(fold);
  SmallVector<Series, 1> candidates;
  for (Term target : targets)
    if (target->type == otherwise->type)
      for (Series &series : seriesOf(graph, target, regrouping.operation()))
        if (arraysReadBy(series.terms()) == arrays)
          candidates.push_back(std::move(series));
  return regrouping.valueAmong(candidates, outputs, otherwise);
}

void Reductions::match(ArrayRef<Term> before, ArrayRef<Term> after,
                       Prove prove) {
  Terms targets = foldsIn(after);
  std::map<Terms, Terms> targetsByReads;
  for (Term target : targets)
    targetsByReads[arraysReadBy(Fold(target))].push_back(target);

  std::map<Terms, size_t> sources;
  if (regroups) {
    for (Term array : foldsIn(before))
      ++sources[arraysReadBy(Fold(array))];
    counterparts.clear();
    rewritten.clear();
  }

  for (Term array : foldsIn(before)) {
    if (counterparts.contains(array) || llvm::is_contained(targets, array))
      continue;
    Fold fold(array);
    for (Term &term : llvm::concat<Term>(fold.inits, fold.steps))
      term = rewrite(term);
    Term own = graph.element(array, graph.indices(fold.outer));
    ArrayRef<Term> alike = targetsByReads[arraysReadBy(fold)];
    Term value = findPermuted(fold, alike, prove);
    // A fold that is right everywhere may still be read in one tile only.
    if (regroups &&
        (!value || alike.size() > sources[arraysReadBy(Fold(array))]))
      value = findRegrouped(fold, targets, after, value ? value : own, prove);
    if (!value || value == own)
      continue;
    counterparts[array] = value;
    if (kept.contains(array)) {
      rewritten.clear();
      kept.clear();
    }
  }
}
