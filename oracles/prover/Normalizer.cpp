#include "oracles/prover/Normalizer.h"
#include "oracles/prover/Guesser.h"
#include "semantics/core/Shape.h"

#include <cmath>

using namespace isomer;

/// About a gibibyte.
static constexpr size_t maxGroundTerms = 5'000'000;
/// In nanoseconds, without that of its terms.
static constexpr uint64_t stepCost = 300;

Normalizer::Normalizer(const Problem &problem, Guesser &guesser,
                       const Expansion &expansion)
    : problem(problem), guesser(guesser), graph(problem.graph),
      policy(problem.policy), aliases(problem.extentAliases()),
      lifting(graph, problem.roots()), expansion(expansion),
      maxTerms(graph.numTerms() +
               (expansion.isGround ? maxGroundTerms
                                   : 500'000 + std::min(20 * graph.numTerms(),
                                                        maxGroundTerms / 2))) {}

bool Normalizer::step() {
  graph.budget.charge(stepCost);
  isSpent |= graph.numTerms() > maxTerms ||
             (++steps % 4096 == 0 && expansion.deadline.hasPassed());
  return !isSpent;
}

Term Normalizer::operator()(Term term) {
  if (Term found = known.lookup(term))
    return found;
  Term result = step() ? compute(term) : term;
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
  case Op::Nondet:
    return ofNondet(term);
  case Op::Select:
    if (Term condition = (*this)(term->operands[0]); condition->isConstant())
      return (*this)(term->operands[condition->isTrue() ? 1 : 2]);
    [[fallthrough]];
  default:
    return reassociate(lifting.lift(graph.mapOperands(
        term, [&](Term operand) { return (*this)(operand); })));
  }
}

/// Leaves out the freedom that AFTER may take without BEFORE having it.
Term Normalizer::ofNondet(Term nondet) {
  Head head = *nondet;
  if (policy == FloatPolicy::Relaxed)
    head.attribute &= ~uint64_t(Reassociate | Contract | ZeroSign | AsOperand);
  // Freedom that is about an op must not pass to its operand if the op goes.
  if (Term op = nondet->operands[0];
      (op->op == Op::Add || op->op == Op::Mul) &&
      llvm::is_contained((*this)(op->operands), (*this)(op)))
    head.attribute &= ~uint64_t(AnyRounding | Reassociate | Contract);
  if (head.attribute == 0 || (head.attribute & Inherent))
    return (*this)(nondet->operands[0]);
  return graph.make(head, (*this)(nondet->operands));
}

ArrayRef<Identity> isomer::neutralFloatIdentities() {
  // Masks and padding add a zero, and a clamp with one bound has an infinity.
  // clang-format off
  static constexpr Identity all[] = {
    {"x + -0 = x", {Op::Add},
     [](const Redex &r) { return isFloatOf(r.b, -0.0) ? r.a : nullptr; }},
    {"x * 1 = x", {Op::Mul},
     [](const Redex &r) { return isFloatOf(r.b, 1) ? r.a : nullptr; }},
    {"min(x, inf) = x", {Op::Min},
     [](const Redex &r) { return isFloatOf(r.b, HUGE_VAL) ? r.a : nullptr; }},
    {"max(x, -inf) = x", {Op::Max},
     [](const Redex &r) { return isFloatOf(r.b, -HUGE_VAL) ? r.a : nullptr; }}};
  // clang-format on
  return all;
}

/// Drops neutral float operands, and under --fp=relaxed sorts sums and
/// products.
Term Normalizer::reassociate(Term term) {
  if (!term->type.isFloat())
    return term;
  if (Term simpler = applyFirst(neutralFloatIdentities(), graph, *term))
    return simpler;
  if (policy != FloatPolicy::Relaxed)
    return term;
  // +0 changes only the sign of a zero.
  if (term->op == Op::Add && term->operands[1]->isZero())
    return term->operands[0];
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
  assert(fold.inits.size() == fold.steps.size() &&
         "each accumulator has a start and a step");
  Shape shape, at(fold.inner.size(), 0);
  for (Term extent : fold.inner)
    shape.push_back(extent->isConstant() && extent->range.low > 0
                        ? extent->value.getSExtValue()
                        : INT64_MAX);
  uint64_t numSteps = volume(shape);
  bool hasFreeOrder = fold.isOrderFree && policy != FloatPolicy::Relaxed;
  if (numSteps > static_cast<uint64_t>(expansion.unrollLimit) ||
      (hasFreeOrder && (fold.tiling & Fold::irregular))) {
    shortestKept = std::min(shortestKept, numSteps);
    return nullptr;
  }

  Terms state = (*this)(fold.inits);
  // The ops of the sum so far. It takes two to have an order.
  uint64_t numOps = 0;
  std::optional<Fold::Combiner> combiner = fold.combiner(graph);
  double neutral = combiner && combiner->op == Op::Mul ? 1.0 : -0.0;
  for (uint64_t done = 1; done <= numSteps && !hasGivenUp(); ++done) {
    Terms position = graph.indices(fold.outer), next;
    position.append(graph.sizes(at));
    for (Term step : fold.steps)
      next.push_back((*this)(graph.substitute(step, position, state)));
    // A step from the neutral element leaves just its term.
    numOps += next[0] != state[0] && !isFloatOf(state[0], neutral);
    state = next;
    if (hasFreeOrder && numOps > 0) {
      Scalar sum(graph, state[0]);
      if (sum.value->op == Op::Nondet && sum.value->attribute == Partial)
        sum.value = sum.value->operands[0];
      bool ends = done == numSteps || (fold.tiling && done % fold.tiling == 0);
      state[0] = nondet(sum, !ends        ? Partial
                             : numOps > 1 ? Reassociate
                                          : 0)
                     .value;
      numOps = ends ? 0 : numOps;
    }
    for (Term value : state)
      known.try_emplace(value, value);
    nextPosition(at, shape);
  }
  return state[0];
}

/// Null for an array that has no cheaper way than its general body.
Term Normalizer::groundElement(Term array, ArrayRef<Term> position) {
  auto normalize = [&](Term term) { return (*this)(term); };
  switch (array->op) {
  case Op::Tabulate:
    return normalize(graph.substitute(array->operands.back(), position));
  case Op::Choose: {
    ArrayRef<Term> parts = array->operands.take_back(3);
    return normalize(
        graph.make(Op::Select, {parts[0], graph.element(parts[1], position),
                                graph.element(parts[2], position)}));
  }
  case Op::Fold: {
    Fold fold = Fold(array).at(graph, position);
    fold.inner = (*this)(fold.inner);
    return unroll(fold);
  }
  default:
    return nullptr;
  }
}

Term Normalizer::ofFold(Term array) {
  Fold fold(array);
  for (Terms *part : {&fold.outer, &fold.inner, &fold.inits, &fold.steps})
    *part = (*this)(*part);
  if (Term unrolled = unroll(fold))
    return unrolled;

  // Wrapping sums are exactly associative, so the start can be added last.
  Term offset = nullptr;
  std::optional<Fold::Combiner> combiner = fold.combiner(graph);
  if (combiner && combiner->op == Op::Add && array->type.isInteger())
    offset = std::exchange(fold.inits[0], graph.zero(array->type));
  Term result = readCompactly(fold);
  return offset ? graph.make(Op::Add, {result, offset}) : result;
}

/// Drops the dimensions that a fold does not need, which lowerings also do.
Term Normalizer::readCompactly(const Fold &fold) {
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
  if (renamed != graph.indices(fold.domain()))
    compact.substitute(graph, renamed);
  Term built = compact.build(graph);
  return built->op == Op::Tabulate
             ? graph.substitute(built->operands.back(), position)
             : graph.element(built, position);
}

static bool hasFreedom(const Program &program) {
  bool isFound = false;
  for (Array output : program.outputs())
    walkValues(output.values, [&](Term term) {
      isFound |= term->op == Op::Nondet && !(term->attribute & Inherent);
      return !isFound;
    });
  return isFound;
}

/// That AFTER splits no choice of BEFORE is seen only of what is inlined.
bool Normalizer::mayCutChains() {
  if (!isAfterDeterministic)
    isAfterDeterministic = !hasFreedom(problem.after);
  return *isAfterDeterministic;
}

Term Normalizer::cutChain(const Terms &extents, Term value) {
  isChainCut = true;
  // Each step gives the value. A fold of only one would be inlined again.
  Fold fold;
  fold.outer = extents;
  fold.inner = {graph.size(2)};
  fold.inits = {graph.zero(value->type)};
  fold.steps = {value};
  return readCompactly(fold);
}

Term Normalizer::body(Term array) {
  assert(array->isArray() && array->op != Op::State && "not a finished array");
  if (Term found = bodies.lookup(array))
    return found;
  Terms extents = (*this)(array->extents());
  Terms position = graph.indices(extents);
  Term result = nullptr;
  if (array->op == Op::Tabulate) {
    result = (*this)(array->operands.back());
    if (guesser.cutsAt(array, result) && mayCutChains())
      result = cutChain(extents, result);
  } else if (array->op == Op::Fold) {
    result = ofFold(array);
  } else if (array->op == Op::List) {
    Term offset = graph.size(0);
    for (auto [i, extent] : llvm::zip_equal(position, extents))
      offset = graph.make(Op::Add, {graph.make(Op::Mul, {offset, extent}), i});
    result = graph.pick((*this)(elementsOf(array)), offset);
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
  if (term->indices == 0 || !step())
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
  assert(position.size() == array->rank &&
         "a position has the rank of its array");
  if (llvm::all_of(position, [](Term at) { return at->isConstant(); })) {
    Term read = graph.element(array, position);
    if (read->op != Op::Element || read->operands[0] != array)
      return (*this)(read);
    if (Term own =
            expansion.isGround ? groundElement(array, position) : nullptr)
      return own;
  }
  Term general = body(array);
  if (position == ArrayRef(graph.indices((*this)(array->extents()))))
    return general;
  llvm::DenseMap<Term, Term> done;
  return instantiate(general, position,
                     expansion.unrollLimit > 0 ? done
                                               : instances[Terms(position)]);
}
