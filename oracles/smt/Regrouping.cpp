#include "oracles/smt/Regrouping.h"
#include "oracles/smt/Equations.h"
#include "oracles/smt/Facts.h"
#include "semantics/core/Placeholders.h"
#include "semantics/core/Simplify.h"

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
  return fold.steps.size() == 1 && step->type.isInteger() && !step->isLoose &&
                 terms.size() == 1 && terms[0]->type == step->type
             ? terms[0]
             : nullptr;
}

Regrouping::Regrouping(Graph &graph, FloatPolicy policy,
                       Reductions::Prove prove, Fold fold)
    : graph(graph), policy(policy), prove(prove), before(std::move(fold)) {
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

bool Regrouping::isSum() const {
  Type type = before.steps[0]->type;
  return combine && combine->op == Op::Add &&
         combine == graph.make(Op::Add, {graph.accumulator(0, type),
                                         graph.accumulator(1, type)});
}

// Guessing.

static Term offsetOf(Graph &graph, ArrayRef<Term> position,
                     ArrayRef<Term> extents) {
  Term offset = graph.size(0);
  for (auto [i, extent] : llvm::zip_equal(position, extents))
    offset = graph.make(Op::Add, {graph.make(Op::Mul, {offset, extent}), i});
  return offset;
}

static Terms substituted(Graph &graph, ArrayRef<Term> terms,
                         ArrayRef<Term> outer, ArrayRef<Term> inner = {}) {
  Terms variables(outer);
  llvm::append_range(variables, inner);
  return llvm::map_to_vector<4>(
      terms, [&](Term term) { return graph.substitute(term, variables); });
}

/// Where the reads leave it open, AFTER's `step` may be BEFORE's in order.
std::optional<Terms> Regrouping::solve(ArrayRef<Term> unknowns,
                                       ArrayRef<Term> own,
                                       ArrayRef<Term> others,
                                       ArrayRef<Term> step) {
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

/// If `c[i] += a[i, k]` has become `c'[p, q] += a[8p + q, 4r + s]`, the place
/// of element i is (i / 8, i % 8). Step (r, s) goes to BEFORE's 4r + s, and
/// comes from k as (k / 4, k % 4).
std::optional<Regrouping::Match> Regrouping::guess(const Series &series) {
  // AFTER's variables take the slots after BEFORE's.
  size_t rank = before.outer.size(), used = before.domain().size();
  if (used > Node::maxVariables / 2 ||
      llvm::any_of(series.parts, [](const Fold &part) {
        return part.domain().size() > Node::maxVariables / 2;
      }))
    return std::nullopt;
  const Fold &first = series.parts.front();
  Terms variables = graph.indices(first.domain(), used);
  std::optional<Terms> place =
      solve(variables,
            llvm::to_vector(llvm::concat<Term>(before.steps, before.inits)),
            substituted(graph,
                        llvm::to_vector_of<Term>(
                            llvm::concat<const Term>(first.steps, first.inits)),
                        variables),
            ArrayRef(variables).take_back(first.inner.size()));
  if (!place)
    return std::nullopt;
  place->resize(first.outer.size());
  if (llvm::any_of(*place, [&](Term at) { return at->indices >> rank != 0; }))
    return std::nullopt;

  Match match{graph.element(series.array, *place),
              graph.make(Op::And, {graph.inBounds(*place, first.outer),
                                   graph.substitute(series.condition, *place)}),
              {}};
  for (const Fold &fold : series.parts) {
    Terms apart = graph.indices(fold.inner, used);
    Terms steps = substituted(graph, fold.steps, *place, apart);
    auto to =
        solve(graph.indices(before.inner, rank), before.steps, steps, apart);
    auto from = solve(apart, before.steps, steps, apart);
    if (!to || !from)
      return std::nullopt;
    Terms kept(used, nullptr), step = graph.indices(fold.inner, rank);
    Part part{fold, substituted(graph, *to, kept, step), *from,
              graph.boolean(true)};
    part.outer = before.outer;
    part.inits = substituted(graph, fold.inits, *place);
    part.steps = substituted(graph, steps, kept, step);
    match.parts.push_back(std::move(part));
  }
  return match;
}

/// The condition of a choice that positions and scalar inputs decide, or null.
static Term plainTestOf(Term term) {
  Term test = term->op == Op::Select ? term->operands[0] : nullptr;
  return test && !test->accumulators && !test->isLoose &&
                 llvm::all_of(readsOf(test),
                              [](Term read) { return read->isClosed(); })
             ? test
             : nullptr;
}

/// The elements of BEFORE's fold at which the outputs use `read`. False unless
/// they have that fold's own positions.
Term Regrouping::whereRead(Term read, ArrayRef<Term> outputs) {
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

/// Integer sums start from zero, so one that was peeled is a sum of folds.
Regrouping::Match Regrouping::sumOf(ArrayRef<Match> matches) {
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

// Proving.

bool Regrouping::holds(ArrayRef<Term> domain, Term condition, Term claim) {
  return prove(domain, graph.boolean(true), graph.implies(condition, claim),
               /*useSolver=*/true);
}

/// `term` without the choices between positions that `condition` decides. That
/// leaves float arithmetic to the simplifier, and sizes to the solver.
Term Regrouping::under(ArrayRef<Term> domain, Term condition, Term term) {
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

bool Regrouping::agrees(ArrayRef<Term> domain, Term condition, Term own,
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

bool Regrouping::mayReorder() {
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
bool Regrouping::isIdle(Term step, unsigned slot) {
  Term same = graph.accumulator(slot, step->type), start = before.inits[0];
  if (step == same || step->isLoose || step->indices != 0)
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

bool Regrouping::allowsOrderOf(const Series &series) {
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
Term Regrouping::takes(ArrayRef<Part> parts, ArrayRef<Term> step) {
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
bool Regrouping::takesSameSteps(const Match &match, size_t number) {
  const Part &part = match.parts[number];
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
bool Regrouping::verify(Match &match) {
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

Term Regrouping::valueAmong(ArrayRef<Series> candidates, ArrayRef<Term> outputs,
                            Term otherwise) {
  SmallVector<Match, 2> matches;
  for (const Series &series : candidates)
    if (std::optional<Match> match = guess(series);
        match && allowsOrderOf(series)) {
      Term isRead = whereRead(match->value, outputs);
      if (!isRead->isFalse())
        match->region = graph.make(Op::And, {match->region, isRead});
      matches.push_back(std::move(*match));
    }
  if (matches.size() > 1 && isSum() && combine->type.isInteger() &&
      before.inits[0]->isZero())
    if (Match sum = sumOf(matches); !sum.parts.empty())
      matches.push_back(std::move(sum));

  // The later of two folds is the one that AFTER goes on with.
  SmallVector<const Match *> proved;
  Term isCovered = graph.boolean(false), value = otherwise;
  for (Match &match : llvm::reverse(matches)) {
    if (!verify(match))
      continue;
    isCovered = graph.make(Op::Or, {isCovered, match.region});
    if (holds(before.outer, graph.boolean(true), isCovered)) {
      value = match.value;
      break;
    }
    proved.push_back(&match);
  }
  for (const Match *match : llvm::reverse(proved))
    value = graph.make(Op::Select, {match->region, match->value, value});
  return value;
}
