#include "oracles/smt/Normalizer.h"
#include "oracles/interpreter/Tensor.h"
#include "semantics/core/Simplify.h"

using namespace isomer;

Normalizer::Normalizer(const Problem &problem, int64_t unrollLimit)
    : graph(problem.graph), policy(problem.policy),
      aliases(problem.extentAliases()), lifting(graph, problem.roots()),
      unrollLimit(unrollLimit), maxTerms(20 * graph.numTerms() + 500'000) {}

Term Normalizer::operator()(Term term) {
  if (Term found = known.lookup(term))
    return found;
  Term result = hasGivenUp() ? term : compute(term);
  return known[term] = result;
}

Terms Normalizer::operator()(ArrayRef<Term> terms) {
  Terms results;
  for (Term term : terms)
    results.push_back((*this)(term));
  return results;
}

Term Normalizer::compute(Term term) {
  if (term->isArray()) // An operand of an opaque op.
    return graph.tabulate((*this)(term->extents()), body(term));
  switch (term->op) {
  case Op::Extent:
    return aliases[term->attribute];
  case Op::Element:
    return element(term->operands[0], (*this)(term->operands.drop_front()));
  case Op::Mark:
    return ofMark(term);
  default:
    return reassociate(lifting.lift(graph.mapOperands(
        term, [&](Term operand) { return (*this)(operand); })));
  }
}

/// Leaves out the freedom that AFTER may take without BEFORE having it.
Term Normalizer::ofMark(Term mark) {
  Head head = *mark;
  if (policy == FloatPolicy::Relaxed)
    head.attribute &= ~uint64_t(Reassociate | Contract | ZeroSign);
  if (head.attribute == 0 || (head.attribute & Inherent))
    return (*this)(mark->operands[0]);
  return graph.make(head, (*this)(mark->operands));
}

/// Under --fp=relaxed, sorts the terms of float sums and products.
Term Normalizer::reassociate(Term term) {
  if (policy != FloatPolicy::Relaxed || !term->type.isFloat())
    return term;
  ArrayRef<Term> x = term->operands;
  if (term->op == Op::Fma)
    term = graph.make(Op::Add,
                      {reassociate(graph.make(Op::Mul, {x[0], x[1]})), x[2]});
  if (term->op != Op::Add && term->op != Op::Mul)
    return term;

  constexpr size_t maxLeaves = 64;
  Terms leaves, pending{term};
  while (!pending.empty()) {
    Term next = pending.pop_back_val();
    if (next->op == term->op && leaves.size() + pending.size() < maxLeaves)
      llvm::append_range(pending, next->operands);
    else
      leaves.push_back(next);
  }
  // The accumulator comes last, so that a fold keeps its combiner.
  llvm::sort(leaves, [](Term a, Term b) {
    return a->accumulators != b->accumulators
               ? a->accumulators < b->accumulators
               : comesBefore(a, b);
  });
  Term result = leaves[0];
  for (Term leaf : llvm::drop_begin(leaves))
    result = graph.make(term->op, {result, leaf});
  return result;
}

Term Normalizer::unroll(const Fold &fold) {
  Shape shape, at(fold.inner.size(), 0);
  for (Term extent : fold.inner)
    shape.push_back(extent->value.getSExtValue());
  Terms state = fold.inits;
  do {
    Terms position = graph.indices(fold.outer), next;
    position.append(graph.sizes(at));
    for (Term step : fold.steps)
      next.push_back(graph.substitute(step, position, state));
    state = next;
  } while (nextPosition(at, shape));
  return fold.isOrderFree && policy != FloatPolicy::Relaxed
             ? mark({graph, state[0]}, Reassociate).value
             : state[0];
}

/// Drops the dimensions that a fold does not need, which lowerings also do.
Term Normalizer::ofFold(Term array) {
  Fold fold(array);
  for (Terms *part : {&fold.outer, &fold.inner, &fold.inits, &fold.steps})
    *part = (*this)(*part);
  Interval::Bound numSteps = 1;
  for (Term extent : fold.inner)
    numSteps *=
        extent->isConstant() && extent->range.low > 0 && numSteps <= shortFold
            ? extent->range.low
            : (numSteps > shortFold ? 1 : shortFold + 1);
  if (numSteps <= unrollLimit)
    return unroll(fold);
  keptShortFold |= numSteps <= shortFold;

  // Wrapping sums are exactly associative, so the start can be added last.
  Term offset = nullptr;
  std::optional<Fold::Combiner> combiner = fold.combiner(graph);
  if (combiner && combiner->op == Op::Add && array->type.isInteger())
    offset = std::exchange(fold.inits[0], graph.zero(array->type));

  Fold compact = fold;
  compact.outer.clear();
  compact.inner.clear();
  Terms renamed, position;
  for (auto [slot, extent] : llvm::enumerate(fold.domain())) {
    renamed.push_back(
        graph.index(compact.outer.size() + compact.inner.size(), extent));
    auto usesSlot = [slot](Term term) { return term->usesIndex(slot); };
    if (slot >= fold.outer.size()) {
      if (!extent->isOne())
        compact.inner.push_back(extent);
    } else if (llvm::any_of(fold.inits, usesSlot) ||
               llvm::any_of(fold.steps, usesSlot)) {
      compact.outer.push_back(extent);
      position.push_back(graph.index(slot, extent));
    }
  }
  compact.substitute(graph, renamed);
  Term built = compact.build(graph);
  Term result = built->op == Op::Tabulate
                    ? graph.substitute(built->operands.back(), position)
                    : graph.element(built, position);
  return offset ? graph.make(Op::Add, {result, offset}) : result;
}

Term Normalizer::body(Term array) {
  if (Term found = bodies.lookup(array))
    return found;
  Terms extents = (*this)(array->extents());
  Terms position = graph.indices(extents);
  Term result = nullptr;
  if (array->op == Op::Tabulate) {
    result = (*this)(array->operands.back());
  } else if (array->op == Op::Fold) {
    result = ofFold(array);
  } else if (array->op == Op::Choose) {
    ArrayRef<Term> parts = array->operands.take_back(3);
    result =
        graph.make(Op::Select, {(*this)(parts[0]), element(parts[1], position),
                                element(parts[2], position)});
  } else {
    result = graph.element(graph.intern(*array, extents), position);
  }
  return bodies[array] = result;
}

/// As Graph::substitute, but the result is normal again.
Term Normalizer::instantiate(Term term, ArrayRef<Term> position,
                             llvm::DenseMap<Term, Term> &done) {
  if (term->indices == 0 || hasGivenUp())
    return term;
  if (term->op == Op::Index)
    return position[term->attribute];
  if (Term found = done.lookup(term))
    return found;
  Term result =
      reassociate(lifting.lift(graph.mapOperands(term, [&](Term operand) {
        return instantiate(operand, position, done);
      })));
  return done[term] = result;
}

Term Normalizer::element(Term array, ArrayRef<Term> position) {
  Term general = body(array);
  if (position == ArrayRef(graph.indices((*this)(array->extents()))))
    return general;
  llvm::DenseMap<Term, Term> done;
  return instantiate(general, position, done);
}
