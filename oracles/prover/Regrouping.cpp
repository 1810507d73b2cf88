// Proves that the folds of a Regrouping take each of BEFORE's steps once, that
// their other steps do nothing, and that the order is kept or free.

#include "oracles/prover/Facts.h"
#include "oracles/prover/FoldMatcher.h"
#include "oracles/prover/Witness.h"
#include "semantics/core/Replace.h"

#include "llvm/ADT/Sequence.h"

using namespace isomer;

/// The only term that an integer step takes in, such as an unsigned maximum's.
static Term onlyTermOf(const Fold &fold) {
  Terms terms;
  walk(fold.steps, [&](Term part) {
    if (part->accumulators == 0 && !part->isConstant())
      terms.push_back(part);
    return part->accumulators != 0;
  });
  Term step = fold.steps[0];
  return fold.steps.size() == 1 && step->type.isInteger() &&
                 !step->isNondeterministic && terms.size() == 1 &&
                 terms[0]->type == step->type
             ? terms[0]
             : nullptr;
}

void FoldMatcher::findOperation() {
  Type type = before.steps[0]->type;
  Term x = graph.accumulator(0, type), y = graph.accumulator(1, type);
  if (std::optional<Fold::Combiner> combiner = before.combiner(graph)) {
    combine = graph.make(combiner->op, {x, y});
    bool rounds =
        type.isFloat() && (combiner->op == Op::Add || combiner->op == Op::Mul);
    isCommutable = !rounds || (before.isOrderFree && !before.tiling);
  } else if (Term term = onlyTermOf(before)) {
    combine = replaceOutsideArrays(graph, before.steps[0], {{term, y}});
  }
}

bool FoldMatcher::isSum() const {
  Type type = before.steps[0]->type;
  return combine && combine->op == Op::Add &&
         combine == graph.make(Op::Add, {graph.accumulator(0, type),
                                         graph.accumulator(1, type)});
}

Term isomer::offsetOf(Graph &graph, ArrayRef<Term> position,
                      ArrayRef<Term> extents) {
  Term offset = graph.size(0);
  for (auto [i, extent] : llvm::zip_equal(position, extents))
    offset = graph.make(Op::Add, {graph.make(Op::Mul, {offset, extent}), i});
  return offset;
}

Terms isomer::substituted(Graph &graph, ArrayRef<Term> terms,
                          ArrayRef<Term> outer, ArrayRef<Term> inner) {
  Terms variables(outer);
  llvm::append_range(variables, inner);
  return llvm::map_to_vector<4>(
      terms, [&](Term term) { return graph.substitute(term, variables); });
}

Term isomer::plainTestOf(Term term) {
  Term test = term->op == Op::Select ? term->operands[0] : nullptr;
  return test && !test->accumulators && !test->isNondeterministic &&
                 llvm::all_of(readsOf(test),
                              [](Term read) { return read->isClosed(); })
             ? test
             : nullptr;
}

ArrayRef<Series> FoldMatcher::readingsOf(Term target) {
  if (readings.empty())
    findOperation();
  auto [entry, isNew] = readings.try_emplace(target);
  if (isNew && target->op == Op::Fold && target->type == array->type)
    entry->second = seriesOf(graph, target, combine);
  return entry->second;
}

/// What the witness claims, if it is well formed. Nothing is proved of it yet.
std::optional<FoldMatcher::Match>
FoldMatcher::matchOf(const Regrouping &witness) {
  ArrayRef<Series> all = readingsOf(witness.array);
  if (witness.reading >= all.size())
    return std::nullopt;
  const Series &series = all[witness.reading];
  ArrayRef<Term> outer = series.parts.front().outer;
  std::optional<Terms> place =
      confine(graph, witness.place, outer.size(), before.outer);
  Term region = confine(graph, witness.region, Type::boolean(), before.outer);
  if (!place || !region || witness.maps.size() != series.parts.size() ||
      !allowsOrderOf(series))
    return std::nullopt;

  Term isThere =
      graph.make(Op::And, {graph.inBounds(*place, outer),
                           graph.substitute(series.condition, *place)});
  Match match{graph.element(series.array, *place),
              graph.make(Op::And, {isThere, region}),
              {}};
  for (auto [fold, map] : llvm::zip_equal(series.parts, witness.maps)) {
    Fold own = fold;
    own.outer = before.outer;
    if (own.domain().size() > Node::maxVariables)
      return std::nullopt;
    auto to = confine(graph, map.toBefore, before.inner.size(), own.domain());
    auto from =
        confine(graph, map.fromBefore, own.inner.size(), before.domain());
    if (!to || !from)
      return std::nullopt;
    own.inits = substituted(graph, fold.inits, *place);
    own.steps = substituted(graph, fold.steps, *place,
                            graph.indices(fold.inner, before.outer.size()));
    match.parts.push_back({own, {*to, *from}, graph.boolean(true)});
  }
  return match;
}

/// Integer sums start from zero, so one that was peeled is a sum of folds.
FoldMatcher::Match FoldMatcher::sumOf(ArrayRef<Match> matches) {
  Term zero = before.inits[0];
  Match sum{zero, graph.boolean(true), {}};
  for (const Match &match : matches)
    if (match.parts.front().inits[0] == zero) {
      sum.value = graph.make(
          Op::Add, {sum.value,
                    graph.make(Op::Select, {match.region, match.value, zero})});
      for (const Part &part : match.parts)
        sum.parts.emplace_back(part).isOn = match.region;
    }
  return sum;
}

bool FoldMatcher::holds(ArrayRef<Term> domain, Term condition, Term claim) {
  return prove(domain, graph.boolean(true), graph.implies(condition, claim),
               /*useSolver=*/true);
}

/// `term` without the choices between positions that `condition` decides. That
/// leaves float arithmetic to the simplifier, and sizes to the solver.
Term FoldMatcher::under(ArrayRef<Term> domain, Term condition, Term term) {
  Replacements decided;
  walkValues(term, [&](Term part) {
    if (Term test = plainTestOf(part))
      for (bool value : {true, false})
        if (!decided.contains(test) &&
            holds(domain, condition, value ? test : graph.logicalNot(test)))
          decided[test] = graph.boolean(value);
    return !part->isArray();
  });
  return decided.empty() ? term : replaceOutsideArrays(graph, term, decided);
}

bool FoldMatcher::agrees(ArrayRef<Term> domain, Term condition, Term own,
                         Term other) {
  if (own->type != other->type)
    return false;
  if (prove(domain, own, other, false))
    return true;
  own = under(domain, condition, own);
  other = under(domain, condition, other);
  return prove(domain, own, other, false) ||
         prove(domain, graph.make(Op::Select, {condition, own, other}), other,
               true);
}

bool FoldMatcher::mayReorder() {
  if (isCommutable || !combine)
    return isCommutable.value_or(false);
  auto of = [&](Term x, Term y) {
    return graph.substitute(combine, {}, {x, y});
  };
  Term x = graph.accumulator(0, combine->type);
  Term y = graph.accumulator(1, combine->type);
  Term z = graph.accumulator(2, combine->type);
  isCommutable = prove({}, of(x, y), of(y, x), true) &&
                 prove({}, of(of(x, y), z), of(x, of(y, z)), true);
  return *isCommutable;
}

/// Whether the fold would end the same without this step.
bool FoldMatcher::isIdle(Term step, unsigned slot) {
  Term same = graph.accumulator(slot, step->type), start = before.inits[0];
  if (step == same || step->isNondeterministic || step->indices != 0)
    return step == same;
  if (step->op != Op::Add || !step->type.isFloat())
    return prove({}, same, step, true);
  Term term = step->operands[1];
  if (!isSum() || step->operands[0] != same)
    return false;
  // +0 changes only -0, and a sum is -0 only if all of its terms are. A step
  // that fuses or flushes may underflow to it.
  bool isPlain = llvm::is_contained({Op::Add, Op::Sub}, before.steps[0]->op);
  bool ignoresSign =
      policy == FloatPolicy::Relaxed ||
      (isPlain && start->isConstant() && !isFloatOf(start, -0.0));
  return isFloatOf(term, -0.0) || (isFloatOf(term, 0.0) && ignoresSign);
}

bool FoldMatcher::allowsOrderOf(const Series &series) {
  if (series.parts.front().steps.size() != before.steps.size())
    return false;
  if (!series.isOrderFree && series.partialStarts.empty())
    return true;
  return mayReorder() && llvm::all_of(series.partialStarts, [&](Term start) {
           return isIdle(graph.substitute(combine, {}, {nullptr, start}), 0);
         });
}

static Term areEqual(Graph &graph, ArrayRef<Term> xs, ArrayRef<Term> ys) {
  Term all = graph.boolean(true);
  for (auto [x, y] : llvm::zip_equal(xs, ys))
    all = graph.make(Op::And, {all, graph.make(Op::Equal, {x, y})});
  return all;
}

/// Whether one of `parts` has a step that stands for this step of BEFORE.
Term FoldMatcher::takes(ArrayRef<Part> parts, ArrayRef<Term> step) {
  Terms element = graph.indices(before.outer);
  Scalar isTaken(graph, graph.boolean(false));
  for (const Part &part : parts) {
    Terms own = substituted(graph, part.fromBefore, element, step);
    Terms back = substituted(graph, part.toBefore, element, own);
    isTaken = isTaken | (Scalar(graph, part.isOn) &
                         Scalar(graph, graph.inBounds(own, part.inner)) &
                         Scalar(graph, areEqual(graph, back, step)));
  }
  return isTaken.value;
}

/// Each step of the part is the first that stands for a step of BEFORE, and
/// does what that does, or else it does nothing.
bool FoldMatcher::takesSameSteps(const Match &match, size_t number) {
  const Part &part = match.parts[number];
  assert(part.steps.size() == before.steps.size() &&
         part.toBefore.size() == before.inner.size() &&
         part.fromBefore.size() == part.inner.size() &&
         "the witness is well formed");
  ArrayRef<Part> earlier = ArrayRef(match.parts).take_front(number);
  Terms domain = part.domain(), element = graph.indices(part.outer);
  Terms step = graph.indices(part.inner, element.size());
  Terms back = substituted(graph, part.fromBefore, element, part.toBefore);
  Scalar isFirst = Scalar(graph, graph.inBounds(part.toBefore, before.inner)) &
                   Scalar(graph, areEqual(graph, back, step)) &
                   !Scalar(graph, takes(earlier, part.toBefore));
  Scalar isOn = Scalar(graph, match.region) & Scalar(graph, part.isOn);
  Term isActive = (isOn & isFirst).value, isSpare = (isOn & !isFirst).value;

  Terms wanted = substituted(graph, before.steps, element, part.toBefore);
  for (auto [own, other] : llvm::zip_equal(wanted, part.steps))
    if (!agrees(domain, isActive, own, other))
      return false;
  if (!holds(domain, isSpare, graph.boolean(false)))
    for (auto [slot, other] : llvm::enumerate(part.steps))
      if (!isIdle(under(domain, isSpare, other), slot))
        return false;
  if (mayReorder())
    return true;

  Scalar offset(graph, offsetOf(graph, step, part.inner));
  for (const Part &done : earlier) {
    Scalar count(graph, graph.size(1));
    for (Term extent : done.inner)
      count = count * max(Scalar(graph, extent), 0);
    offset = offset + count;
  }
  Scalar place(graph, offsetOf(graph, part.toBefore, before.inner));
  return holds(domain, isActive, (offset == place).value);
}

/// Proves that, in the match's region, it starts as BEFORE does and takes each
/// of BEFORE's steps once. It first narrows that region to where it takes the
/// first and the last, which tells the whole of a peeled fold from a part.
bool FoldMatcher::verify(Match &match) {
  Terms first(before.inner.size(), graph.size(0)), last;
  for (Term extent : before.inner)
    last.push_back(graph.make(Op::Sub, {extent, graph.size(1)}));
  Term takesEnds =
      graph.implies(graph.inBounds(first, before.inner),
                    graph.make(Op::And, {takes(match.parts, first),
                                         takes(match.parts, last)}));
  if (!holds(before.outer, match.region, takesEnds))
    match.region = graph.make(Op::And, {match.region, takesEnds});
  if (holds(before.outer, match.region, graph.boolean(false)))
    return false;

  Terms step = graph.indices(before.inner, before.outer.size());
  return llvm::equal(before.inits, match.parts.front().inits,
                     [&](Term own, Term other) {
                       return agrees(before.outer, match.region, own, other);
                     }) &&
         llvm::all_of(
             llvm::seq(match.parts.size()),
             [&](size_t number) { return takesSameSteps(match, number); }) &&
         holds(before.domain(), match.region, takes(match.parts, step));
}

void FoldMatcher::acceptRegroupings(ArrayRef<Regrouping> witnesses) {
  SmallVector<Match, 2> matches;
  for (const Regrouping &witness : witnesses)
    if (std::optional<Match> match = matchOf(witness))
      matches.push_back(std::move(*match));
  if (matches.size() > 1 && isSum() && combine->type.isInteger() &&
      before.inits[0]->isZero())
    if (Match sum = sumOf(matches); !sum.parts.empty())
      matches.push_back(std::move(sum));

  SmallVector<const Match *> proved;
  Term isCovered = graph.boolean(false);
  for (Match &match : llvm::reverse(matches)) {
    if (!verify(match))
      continue;
    isCovered = graph.make(Op::Or, {isCovered, match.region});
    if (holds(before.outer, graph.boolean(true), isCovered)) {
      shown = match.value;
      break;
    }
    proved.push_back(&match);
  }
  for (const Match *match : llvm::reverse(proved))
    shown = graph.make(Op::Select, {match->region, match->value, shown});
}
