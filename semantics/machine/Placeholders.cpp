#include "semantics/machine/Placeholders.h"
#include "semantics/core/Fold.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

/// A range that depends on a counter is widened to a constant up to this one.
static constexpr int64_t maxWidenedExtent = 1 << 20;

Terms isomer::findAll(ArrayRef<Term> terms, Op op, unsigned depth) {
  Terms found;
  walk(terms, [&](Term term) {
    if (term->op == op && term->depth >= depth)
      found.push_back(term);
    return term->depth >= depth;
  });
  llvm::sort(found, [](Term a, Term b) { return a->id < b->id; });
  return found;
}

/// An upper bound on `size` that `isFixed` accepts, or null.
static Term upperBound(Graph &graph, Term size,
                       function_ref<bool(Term)> isFixed) {
  if (isFixed(size))
    return size;
  if (size->range.high <= maxWidenedExtent)
    return graph.size(static_cast<int64_t>(size->range.high));
  if (size->op == Op::Counter)
    return upperBound(graph, size->operands[0], isFixed);
  bool growsWithBoth =
      size->op == Op::Add || size->op == Op::Max ||
      (size->op == Op::Mul && size->operands[0]->range.low >= 0 &&
       size->operands[1]->range.low >= 0);
  if (size->op != Op::Min && !growsWithBoth)
    return nullptr;
  Term a = upperBound(graph, size->operands[0], isFixed);
  Term b = upperBound(graph, size->operands[1], isFixed);
  if (a && b)
    return graph.make(size->op, {a, b});
  return growsWithBoth ? nullptr : a ? a : b;
}

namespace {
/// Moves counters out of folds, into the positions at which those are read.
struct Hoister {
  Term operator()(Term term) {
    if (!usesAny(term) || term->op == Op::Counter || term->op == Op::Index)
      return term;
    if (Term found = done.lookup(term))
      return found;
    hasFailed |= term->isArray();
    if (hasFailed)
      return term;
    bool readsFold = term->op == Op::Element &&
                     term->operands[0]->op == Op::Fold &&
                     usesAny(term->operands[0]);
    Term result = readsFold ? ofRead(term) : graph.mapOperands(term, *this);
    return done[term] = result;
  }

  bool usesAny(Term term) {
    if (term->depth < depth)
      return false;
    if (auto found = users.find(term); found != users.end())
      return found->second;
    bool uses = llvm::is_contained(counters, term) ||
                llvm::any_of(term->operands,
                             [&](Term operand) { return usesAny(operand); });
    return users[term] = uses;
  }

  /// Gives the fold extents that use no counter. The new steps do nothing.
  void widen(Fold &fold) {
    Terms extents = fold.domain();
    for (Term &extent : llvm::concat<Term>(fold.outer, fold.inner)) {
      Term bound =
          upperBound(graph, extent, [&](Term size) { return !usesAny(size); });
      hasFailed |= !bound;
      extent = bound ? bound : extent;
    }
    Terms variables = graph.indices(fold.domain());
    fold.substitute(graph, variables);
    for (size_t dim = fold.outer.size(); dim < extents.size(); ++dim) {
      Term isStep = graph.make(Op::Less, {variables[dim], extents[dim]});
      // An enclosure would no longer see that the order is free.
      hasFailed |= !isStep->isTrue() && fold.isOrderFree;
      for (auto [slot, step] : llvm::enumerate(fold.steps))
        step = graph.make(Op::Select,
                          {isStep, step, graph.accumulator(slot, step->type)});
    }
  }

  Term ofRead(Term read) {
    Fold fold(read->operands[0]);
    Terms position, extents;
    for (Term counter : counters)
      if (contains(read->operands[0], counter)) {
        position.push_back(counter);
        extents.push_back(counter->operands[0]);
      }
    widen(fold);
    if (hasFailed)
      return read;
    fold.substitute(graph, graph.indices(fold.domain(), extents.size()));
    Replacements variables;
    for (auto [counter, index] : llvm::zip(position, graph.indices(extents)))
      variables[counter] = index;
    for (Term &term : llvm::concat<Term>(fold.inits, fold.steps))
      term = replaceOutsideArrays(graph, (*this)(term), variables);
    fold.outer.insert(fold.outer.begin(), extents.begin(), extents.end());
    for (Term at : read->operands.drop_front())
      position.push_back((*this)(at));
    return graph.element(fold.build(graph), position);
  }

  Graph &graph;
  ArrayRef<Term> counters;
  unsigned depth = UINT_MAX;
  bool hasFailed = false;
  llvm::DenseMap<Term, Term> done = decltype(done)();
  llvm::DenseMap<Term, bool> users = decltype(users)();
};
} // namespace

Term isomer::abstract(Graph &graph, Term term, ArrayRef<Term> counters,
                      ArrayRef<Term> values) {
  Replacements replacements;
  Terms variables;
  unsigned depth = UINT_MAX;
  // A counter to 1 is the constant 0.
  for (auto [counter, value] : llvm::zip_equal(counters, values))
    if (counter->op == Op::Counter) {
      replacements[counter] = value;
      variables.push_back(counter);
      depth = std::min(depth, counter->depth);
    }
  Hoister hoist{graph, variables, depth};
  term = hoist(term);
  return hoist.hasFailed ? nullptr
                         : replaceOutsideArrays(graph, term, replacements);
}

bool isomer::requireForAll(Builder &b, Term condition, unsigned depth,
                           const Requirement &like) {
  Graph &graph = b.graph;
  auto isFixed = [&](Term size) { return size->depth < depth; };
  Terms counters;
  while (true) {
    counters = findAll(condition, Op::Counter, depth);
    auto ragged = llvm::find_if(llvm::reverse(counters), [&](Term counter) {
      return !isFixed(counter->operands[0]);
    });
    if (ragged == counters.rend())
      break;
    Term count = (*ragged)->operands[0];
    Term bound = upperBound(graph, count, isFixed);
    if (!bound)
      return false;
    Term wider = graph.newCounter(depth, bound);
    condition = graph.implies(graph.make(Op::Less, {wider, count}),
                              replace(graph, condition, {{*ragged, wider}}));
  }

  Scalars extents;
  for (Term counter : counters)
    extents.emplace_back(graph, counter->operands[0]);
  llvm::SaveAndRestore charged(b.origin, like.origin);
  bool isStated = false;
  b.forEach(extents, [&](Index i) {
    Term holds = abstract(graph, condition, counters, valuesOf(i));
    isStated = holds && isFixed(holds);
    if (isStated)
      b.record(holds, like.reason, like.isAssumption, like.maxTrips);
  });
  return isStated;
}

/// A mask that an outer loop has made says which elements this one changes.
static bool isMask(Term array) {
  return array->op == Op::Tabulate && array->type.isBoolean() &&
         array->depth > 0 && !hasOp(array->operands.back(), Op::Element);
}

Term Opener::ofElement(Term array, ArrayRef<Term> position) {
  if ((array->depth < depth && !isMask(array)) || array->op == Op::State)
    return graph.element(array, position);
  if (array->op == Op::Tabulate)
    return (*this)(graph.substitute(array->operands.back(), position));
  if (array->op == Op::Choose) {
    ArrayRef<Term> parts = array->operands.take_back(3);
    return graph.make(Op::Select,
                      {(*this)(parts[0]), element(parts[1], position),
                       element(parts[2], position)});
  }
  Fold fold(array);
  if (llvm::all_of(position, [](Term at) { return at->isClosed(); })) {
    fold = fold.at(graph, position);
    position = {};
  }
  for (Term &term :
       llvm::concat<Term>(fold.outer, fold.inner, fold.inits, fold.steps))
    term = (*this)(term);
  Term built = fold.build(graph);
  return built->op == Op::Fold ? graph.element(built, position)
                               : element(built, position);
}

Term Opener::operator()(Term term) {
  if (term->depth < depth || term->isArray() || term->op == Op::Counter)
    return term;
  if (Term found = known.lookup(term))
    return found;
  Term result = graph.mapOperands(term, *this);
  result = result->op == Op::Element
               ? ofElement(result->operands[0], result->operands.drop_front())
               : lifting.lift(result);
  return known[term] = result;
}
