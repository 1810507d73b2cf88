#include "semantics/core/Fold.h"

#include "llvm/ADT/SetVector.h"

using namespace isomer;

Fold::Fold(Term fold) : outer(fold->extents()) {
  assert(fold->op == Op::Fold && "not a fold");
  isOrderFree = (fold->attribute & 1) != 0;
  tiling = llvm::Hi_32(fold->attribute);
  ArrayRef<Term> rest = fold->operands.drop_front(fold->rank);
  inner = Terms(rest.take_front(llvm::Lo_32(fold->attribute) >> 1));
  rest = rest.drop_front(inner.size());
  inits = Terms(rest.take_front(rest.size() / 2));
  steps = Terms(rest.take_back(rest.size() / 2));
}

static Term stripNondets(Term term) {
  while (term->op == Op::Nondet)
    term = term->operands[0];
  return term;
}

std::optional<Fold::Combiner> Fold::combiner(Graph &graph) const {
  Term step = stripNondets(steps[0]);
  ArrayRef<Term> x = step->operands;
  // These are sums too, with one rounding more or less.
  if (step->op == Op::Fma)
    step = graph.make(Op::Add, {x[2], graph.make(Op::Mul, {x[0], x[1]})});
  else if (step->op == Op::Sub && step->type.isFloat())
    step = graph.make(Op::Add, {x[0], graph.make(Op::Neg, x[1])});
  if (steps.size() != 1 ||
      !llvm::is_contained(
          {Op::Add, Op::Mul, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor},
          step->op))
    return std::nullopt;
  for (unsigned i : {0, 1})
    if (stripNondets(step->operands[i])->op == Op::Accumulator &&
        step->operands[1 - i]->accumulators == 0)
      return Combiner{step->op, step->operands[1 - i]};
  return std::nullopt;
}

Terms Fold::domain() const {
  Terms extents = outer;
  extents.append(inner);
  return extents;
}

void Fold::substitute(Graph &graph, ArrayRef<Term> indices) {
  for (Term &term : llvm::concat<Term>(inits, steps))
    term = graph.substitute(term, indices);
}

Fold Fold::at(Graph &graph, ArrayRef<Term> position) const {
  assert(position.size() == outer.size() &&
         "a position has the rank of its array");
  Terms variables(position);
  variables.append(graph.indices(inner));
  Fold one = *this;
  one.outer.clear();
  one.substitute(graph, variables);
  return one;
}

/// For each accumulator, its value if that never changes, else null. Most
/// poison bits end here.
static Terms findInvariants(Graph &graph, const Fold &fold) {
  Terms values = fold.inits;
  for (bool changed = true; changed;) {
    changed = false;
    for (auto [value, step] : llvm::zip_equal(values, fold.steps))
      if (value && graph.substitute(step, {}, values) != value) {
        value = nullptr;
        changed = true;
      }
  }
  return values;
}

/// The fold with accumulator `result` first, and then those that it reads.
static Fold slice(Graph &graph, Fold fold, unsigned result) {
  llvm::SmallSetVector<unsigned, 4> needed;
  needed.insert(result);
  Terms renamed(fold.steps.size(), nullptr);
  for (unsigned i = 0; i < needed.size(); ++i) {
    renamed[needed[i]] = graph.accumulator(i, fold.inits[needed[i]]->type);
    for (unsigned slot = 0; slot < fold.steps.size(); ++slot)
      if (fold.steps[needed[i]]->accumulators >> slot & 1)
        needed.insert(slot);
  }
  Terms inits, steps;
  for (unsigned slot : needed) {
    inits.push_back(fold.inits[slot]);
    steps.push_back(graph.substitute(fold.steps[slot], {}, renamed));
  }
  fold.inits = inits;
  fold.steps = steps;
  return fold;
}

static bool dependsOnOrder(Graph &graph, const Fold &fold) {
  std::optional<Fold::Combiner> combiner = fold.combiner(graph);
  return combiner && fold.steps[0]->type.isFloat() &&
         (combiner->op == Op::Add || combiner->op == Op::Mul);
}

Term Fold::build(Graph &graph, unsigned result) const {
  assert(inits.size() == steps.size() && result < inits.size() &&
         "each accumulator has a start and a step");
  if (llvm::any_of(inner, [](Term extent) { return extent->isZero(); }))
    return graph.tabulate(outer, inits[result]);
  if (llvm::all_of(inner, [](Term extent) { return extent->isOne(); }))
    return graph.tabulate(outer, graph.substitute(steps[result], {}, inits));

  Terms invariants = findInvariants(graph, *this);
  if (invariants[result])
    return graph.tabulate(outer, invariants[result]);
  Fold fold = *this;
  for (Term &step : fold.steps)
    step = graph.substitute(step, {}, invariants);
  fold = slice(graph, std::move(fold), result);

  Terms operands = domain();
  operands.append(fold.inits);
  operands.append(fold.steps);
  uint64_t attribute = inner.size() << 1;
  if (isOrderFree && dependsOnOrder(graph, fold))
    attribute |= llvm::Make_64(tiling, 1);
  unsigned rank = outer.size();
  return graph.intern({Op::Fold, inits[result]->type, attribute, rank},
                      operands);
}
