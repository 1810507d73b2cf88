// Unrolling and vectorizing write out a loop's body for several lanes or steps.
// This rolls those copies up again.

#include "semantics/core/Polynomial.h"
#include "semantics/core/Simplify.h"
#include "semantics/machine/Summary.h"

using namespace isomer;

static constexpr int64_t maxCopies = 256;

namespace {
/// Guesses the term that is the first for `variable` = 0, and the second for 1.
struct Generalizer {
  Term operator()(Term first, Term second) {
    if (first == second)
      return first;
    if (auto known = done.find({first, second}); known != done.end())
      return known->second;
    Term both = compute(first, second);
    return done[{first, second}] = both;
  }

  Term compute(Term first, Term second) {
    if (first->type.isSize() && second->type.isSize() && !first->isArray())
      if (auto slope = (Polynomial(second) - Polynomial(first)).asConstant())
        return (Scalar(graph, first) + Scalar(graph, variable) * *slope).value;
    if (Head(*first) != Head(*second) || first->operands.empty() ||
        first->operands.size() != second->operands.size() ||
        first->op == Op::Index)
      return nullptr;
    Term both = ofOperands(first, second->operands);
    return both || !isCommutative(first->op)
               ? both
               : ofOperands(first, {second->operands[1], second->operands[0]});
  }

  Term ofOperands(Term first, ArrayRef<Term> others) {
    Terms operands;
    for (auto [own, other] : llvm::zip_equal(first->operands, others))
      if (!operands.emplace_back((*this)(own, other)))
        return nullptr;
    return graph.make(*first, operands);
  }

  Graph &graph;
  Term variable;
  llvm::DenseMap<std::pair<Term, Term>, Term> done = decltype(done)();
};
} // namespace

/// The term that is `copies[j]` where the counter is j, or null.
static Term roll(Graph &graph, ArrayRef<Term> copies, Term counter) {
  Term general = Generalizer{graph, counter}(copies[0], copies[1]);
  for (auto [number, copy] : llvm::enumerate(copies))
    if (!general || replace(graph, general,
                            {{counter, graph.size(int64_t(number))}}) != copy)
      return nullptr;
  return general;
}

/// The coordinates along `dim` at which a step reads its own array, if those
/// are several in a row.
Terms Summary::lanesOf(const Part &part, unsigned dim) {
  std::map<int64_t, Term> lanes;
  Term some = nullptr;
  for (Term read : findAll(part.step, Op::Element, depth)) {
    if (read->operands[0] != part.state ||
        read->operands[dim + 1] == part.position[dim])
      continue;
    Term at = read->operands[dim + 1];
    some = some ? some : at;
    auto distance = (Polynomial(at) - Polynomial(some)).asConstant();
    if (!distance || *distance > maxCopies || *distance < -maxCopies ||
        !at->isClosed() || hasState(at) ||
        llvm::any_of(
            part.position,
            [&](Term own) { return !own->isZero() && contains(at, own); }))
      return {};
    lanes[*distance] = at;
  }
  if (lanes.size() < 2 ||
      lanes.rbegin()->first - lanes.begin()->first >= std::ssize(lanes))
    return {};
  return llvm::to_vector<4>(llvm::make_second_range(lanes));
}

/// Makes the step read its array at its own coordinate, in place of each
/// lane's.
void Summary::rollLanes(Part &part, unsigned dim) {
  Terms lanes = lanesOf(part, dim), copies;
  Scalar own = scalar(part.position[dim]);
  if (lanes.empty() || own.value->isConstant())
    return;
  auto at = [&](Term term, Scalar coordinate) {
    return replace(graph, term, {{own.value, coordinate.value}});
  };
  Scalar first = scalar(lanes.front()), last = scalar(lanes.back());
  Scalar gap = scalar(graph.newCounter(depth, graph.size(INT64_MAX)));
  for (Scalar outside : {first - 1 - gap, last + 1 + gap})
    if (!b.inBounds(outside, scalar(part.state->operands[dim]))
             .value->isFalse() &&
        at(part.step, outside) != at(part.old, outside))
      return;

  for (Term lane : lanes)
    copies.push_back(at(part.step, scalar(lane)));
  Term counter = graph.newCounter(depth, graph.size(std::ssize(lanes)));
  if (Term general = roll(graph, copies, counter)) {
    part.step = graph.make(
        Op::Select,
        {((own >= first) & (own <= last)).value,
         replace(graph, general, {{counter, (own - first).value}}), part.old});
    return;
  }
  // The lanes differ, as they do if one of them is wrong.
  Term chosen = nullptr;
  for (auto [lane, copy] : llvm::zip_equal(lanes, copies)) {
    Replacements reads;
    for (Term read : findAll(copy, Op::Element, depth))
      if (Terms position(read->operands.drop_front());
          read->operands[0] == part.state && read->isClosed() &&
          std::exchange(position[dim], own.value) == lane)
        reads[read] = graph.element(part.state, position);
    Term step = replace(graph, copy, reads);
    chosen = chosen ? graph.make(Op::Select,
                                 {(own == scalar(lane)).value, step, chosen})
                    : step;
  }
  part.step = graph.make(
      Op::Select, {((own >= first) & (own <= last)).value, chosen, part.old});
}

/// The step as a fold, if it does the same to its element several times.
Term Summary::rollSteps(const Part &part) {
  Terms parts, chain{part.old};
  walk(part.step, [&](Term term) {
    parts.push_back(term);
    return !term->isArray() && term->id > part.old->id;
  });
  llvm::sort(parts, [](Term x, Term y) { return x->id < y->id; });
  llvm::DenseSet<Term> isInChain{part.old};
  for (Term term : parts)
    if (!term->isArray() &&
        llvm::any_of(
            term->operands,
            [&](Term operand) { return isInChain.contains(operand); }) &&
        isInChain.insert(term).second)
      chain.push_back(term);

  Term accumulator = graph.accumulator(0, part.old->type);
  int64_t length = std::ssize(chain) - 1;
  for (int64_t number = std::min(length, maxCopies); number > 1; --number) {
    Terms copies;
    for (int64_t end = 0; length % number == 0 && end < length;) {
      Term start = chain[end];
      end += length / number;
      if (chain[end]->type != accumulator->type)
        break;
      copies.push_back(
          replaceOutsideArrays(graph, chain[end], {{start, accumulator}}));
    }
    if (std::ssize(copies) < number)
      continue;
    Term counter = graph.newCounter(depth, graph.size(number));
    Term general = roll(graph, copies, counter);
    if (!general || general == copies[0] || hasState(general))
      continue;
    Fold fold;
    fold.inner = {graph.size(number)};
    fold.inits = {part.old};
    fold.steps = {
        abstract(graph, general, counter, graph.index(0, fold.inner[0]))};
    fold.isOrderFree = isOrderFree;
    return fold.steps[0] ? graph.element(fold.build(graph), {}) : nullptr;
  }
  return nullptr;
}
