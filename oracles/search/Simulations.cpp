// Guesses which store of AFTER is which of BEFORE, mostly from their addresses.

#include "oracles/prover/Induction.h"
#include "oracles/search/Search.h"
#include "semantics/core/Polynomial.h"

#include "llvm/ADT/Sequence.h"

using namespace isomer;

using Step = Trace::Step;

/// The stores whose facts one check may use.
static constexpr size_t maxMoments = 16;

namespace {
class Matcher {
public:
  Matcher(const Trace &before, const Trace &after)
      : graph(before.graph), before(before), after(after) {}
  std::optional<Simulation> run();

private:
  Scalar scalar(Term term) const { return {graph, term}; }
  Term unwrapped(Term size) const;
  void matchBuffers();
  /// The same number for an array of BEFORE and for its counterpart.
  uint64_t nameOf(Term array) const;
  llvm::hash_code shapeOf(Term term);
  SmallVector<size_t> candidatesFor(const Step &step);
  bool solve(ArrayRef<Term> own, ArrayRef<Term> other, const Step &target,
             Replacements &solved) const;
  void matchOtherLoops(size_t number, Replacements &solved) const;
  Terms countersOf(size_t number) const;
  Terms inverseOf(const Step &step, const Simulation::Moment &moment) const;
  Simulation::Versions matchVersions(ArrayRef<Trace::Read> reads,
                                     ArrayRef<Trace::Read> others,
                                     const Simulation::Moment &moment) const;
  Simulation::OfCheck matchCheck(const Step &check) const;
  void matchRest();

  Graph &graph;
  const Trace &before, &after;
  Simulation guess;
  llvm::DenseMap<Term, llvm::hash_code> shapes;
};
} // namespace

Term Matcher::unwrapped(Term size) const {
  if (!size->type.isSize() || size->op == Op::Extent)
    return size;
  return size->op == Op::Wrap ? unwrapped(size->operands[0])
                              : graph.mapOperands(size, [&](Term own) {
                                  return unwrapped(own);
                                });
}

/// Those that a function makes are paired in the order of their first stores.
void Matcher::matchBuffers() {
  llvm::DenseSet<unsigned> taken;
  for (const Step &store : after.stores)
    for (const Step &target : before.stores) {
      const Procedure::Buffer &x = before.procedure.buffers[target.buffer],
                              &y = after.procedure.buffers[store.buffer];
      if (!guess.buffers.contains(store.buffer) && x.values == y.values &&
          x.type == y.type && x.extents.size() == y.extents.size() &&
          taken.insert(target.buffer).second)
        guess.buffers[store.buffer] = target.buffer;
    }
}

uint64_t Matcher::nameOf(Term array) const {
  for (const Trace::Read &read : before.readsOf(array))
    return ~uint64_t(before.versions[read.version].buffer);
  for (const Trace::Read &read : after.readsOf(array))
    if (auto found = guess.buffers.find(after.versions[read.version].buffer);
        found != guess.buffers.end())
      return ~uint64_t(found->second);
  return array->op == Op::Fold ? 0 : array->id;
}

/// It leaves out positions, freedom, and the order of operands.
llvm::hash_code Matcher::shapeOf(Term term) {
  if (term->op == Op::Nondet)
    return shapeOf(term->operands[0]);
  if (term->type.isSize() || term->isArray())
    return 0;
  if (term->op == Op::Element || term->isConstant())
    return llvm::hash_value(term->isConstant() ? term->id
                                               : nameOf(term->operands[0]));
  if (auto known = shapes.find(term); known != shapes.end())
    return known->second;
  size_t sum = 0;
  for (Term operand : term->operands)
    sum += shapeOf(operand);
  return shapes[term] = llvm::hash_combine(term->op, sum);
}

SmallVector<size_t> Matcher::candidatesFor(const Step &step) {
  auto all = llvm::to_vector(llvm::seq(before.stores.size()));
  llvm::erase_if(all, [&](size_t i) {
    return before.stores[i].buffer != guess.buffers[step.buffer];
  });
  auto prefer = [&](auto isLike) {
    auto some = llvm::filter_to_vector(
        all, [&](size_t i) { return isLike(before.stores[i]); });
    if (!some.empty())
      all = some;
  };
  prefer([&](const Step &own) {
    return shapeOf(own.value) == shapeOf(step.value);
  });
  prefer([&](const Step &own) { return own.location == step.location; });
  return all;
}

/// Solves `own[i] == other[i]` for the target's counters, as far as each has
/// one unknown. If those without any plainly fail, it solves nothing.
bool Matcher::solve(ArrayRef<Term> own, ArrayRef<Term> other,
                    const Step &target, Replacements &solved) const {
  Replacements more = solved;
  for (auto [x, y] : llvm::zip(own, other)) {
    if (!x->isClosed() || !y->isClosed() || before.readsMemory(x) ||
        after.readsMemory(y))
      continue;
    Term rest = unwrapped(replace(graph, x, more));
    auto unknown = llvm::filter_to_vector(target.counters(), [&](Term counter) {
      return contains(rest, counter);
    });
    if (unknown.empty() && rest != unwrapped(y))
      return false;
    if (unknown.size() != 1)
      continue;
    auto [multiple, offset] = Polynomial(rest).split(unknown[0]);
    int64_t factor = multiple.asConstant().value_or(0);
    Term start = offset.build(graph);
    if (factor == 0 || factor == INT64_MIN || !start ||
        contains(start, unknown[0]))
      continue;
    Scalar distance =
        (scalar(unwrapped(y)) - scalar(start)) * (factor < 0 ? -1 : 1);
    more[unknown[0]] =
        floorDiv(distance, distance.like(std::abs(factor))).value;
  }
  solved = more;
  return true;
}

/// The loops that no address shows, such as one over time, go by their
/// induction variables.
void Matcher::matchOtherLoops(size_t number, Replacements &solved) const {
  const Step &step = after.stores[number];
  size_t store = guess.stores[number].moment.store;
  auto open =
      llvm::filter_to_vector(before.stores[store].loops, [&](auto &loop) {
        return !solved.contains(loop.counter);
      });
  auto spare = llvm::filter_to_vector(step.loops, [&](const Trace::Loop &loop) {
    return llvm::none_of(solved.values(), [&](Term value) {
      return contains(value, loop.counter);
    });
  });
  // A loop over tiles shows in the start of the loop within a tile.
  for (size_t i = 0; i < spare.size() && spare.size() > open.size();)
    if (llvm::any_of(spare, [&](const Trace::Loop &inner) {
          return contains(inner.start, spare[i].counter);
        }))
      spare.erase(spare.begin() + i);
    else
      ++i;
  for (auto [i, loop] : llvm::enumerate(open)) {
    if (i >= spare.size()) {
      solved[loop.counter] = graph.size(0);
      continue;
    }
    const Trace::Loop &own = spare[i];
    Scalar start = scalar(unwrapped(replace(graph, loop.start, solved)));
    Scalar stride = scalar(replace(graph, loop.step, solved));
    Scalar trips = floorDiv(scalar(own.step), stride);
    if (start.value == unwrapped(own.start) && stride.value == own.step) {
      solved[loop.counter] = own.counter;
      continue;
    }
    // An unrolled body has its copies one after the other.
    int64_t earlier = 0, total = 0;
    for (auto [other, copy] : llvm::enumerate(after.stores))
      if (guess.stores[other].moment.store == store &&
          llvm::is_contained(copy.counters(), own.counter)) {
        ++total;
        earlier += other < number;
      }
    Scalar value = floorDiv(scalar(unwrapped(own.start)) - start, stride) +
                   scalar(own.counter) * trips +
                   floorDiv(trips * earlier, trips.like(total));
    bool isPlain =
        !before.readsMemory(value.value) && !after.readsMemory(value.value);
    solved[loop.counter] = isPlain ? value.value : own.counter;
  }
}

Terms Matcher::countersOf(size_t number) const {
  const Step &step = after.stores[number];
  const Step &target = before.stores[guess.stores[number].moment.store];
  Replacements solved;
  solve(target.position, step.position, target, solved);
  Terms own = readsOf(target.value), others = readsOf(step.value);
  // Of the ways to pair a load, the best one explains the most loads.
  auto numExplained = [&](const Replacements &values) {
    return llvm::count_if(others, [&](Term y) {
      return llvm::any_of(own, [&](Term x) {
        return nameOf(x->operands[0]) == nameOf(y->operands[0]) &&
               llvm::equal(x->operands.drop_front(), y->operands.drop_front(),
                           [&](Term at, Term other) {
                             return unwrapped(replace(graph, at, values)) ==
                                    unwrapped(other);
                           });
      });
    });
  };
  for (Term x : own) {
    std::optional<Replacements> best;
    for (Term y : others)
      if (Replacements more = solved;
          nameOf(x->operands[0]) == nameOf(y->operands[0]) &&
          solve(x->operands.drop_front(), y->operands.drop_front(), target,
                more) &&
          (!best || numExplained(more) > numExplained(*best)))
        best = more;
    solved = best.value_or(solved);
  }
  matchOtherLoops(number, solved);
  return llvm::map_to_vector<4>(
      target.counters(), [&](Term counter) { return solved.lookup(counter); });
}

/// Takes each of BEFORE's counters apart, as the digits of a number.
Terms Matcher::inverseOf(const Step &step,
                         const Simulation::Moment &moment) const {
  Replacements solved;
  Terms own = before.stores[moment.store].counters();
  for (size_t round = 0; round < own.size(); ++round)
    for (auto [counter, value] : llvm::zip_equal(own, moment.counters)) {
      Polynomial rest(replace(graph, value, solved));
      SmallVector<std::pair<int64_t, Term>> digits;
      for (Term digit : step.counters()) {
        auto [multiple, others] = rest.split(digit);
        if (int64_t weight = multiple.asConstant().value_or(0);
            weight != 0 && weight != INT64_MIN) {
          digits.emplace_back(weight, digit);
          rest = others;
        }
      }
      Term offset = rest.build(graph);
      if (!offset || llvm::any_of(step.counters(), [&](Term digit) {
            return contains(offset, digit);
          }))
        continue;
      llvm::sort(digits, [](auto x, auto y) {
        return std::abs(x.first) > std::abs(y.first);
      });
      Scalar left = scalar(counter) - scalar(offset);
      for (auto [weight, digit] : digits) {
        Scalar share =
            floorDiv(weight < 0 ? -left : left, left.like(std::abs(weight)));
        solved[digit] = share.value;
        left = left - share * weight;
      }
    }
  return llvm::map_to_vector<4>(step.counters(), [&](Term counter) {
    return solved.lookup_or(counter, graph.size(0));
  });
}

Simulation::Versions
Matcher::matchVersions(ArrayRef<Trace::Read> reads,
                       ArrayRef<Trace::Read> others,
                       const Simulation::Moment &moment) const {
  auto isSame = [&](Term x, Term y) {
    return !x || !y || before.readsMemory(x) ||
           unwrapped(before.at(before.stores[moment.store], moment.counters,
                               x)) == unwrapped(y);
  };
  Simulation::Versions versions;
  for (bool needsSamePosition : {true, false})
    for (const Trace::Read &read : reads)
      for (const Trace::Read &other : others)
        if (nameOf(after.versions[read.version].values) ==
                nameOf(before.versions[other.version].values) &&
            (!needsSamePosition ||
             llvm::equal(other.position, read.position, isSame)))
          versions.try_emplace(read.version, other.version);
  return versions;
}

Simulation::OfCheck Matcher::matchCheck(const Step &check) const {
  ArrayRef<Trace::Loop> loops = ArrayRef(check.loops).drop_back(check.numLanes);
  auto nearness = [&](size_t number) {
    const Step &store = after.stores[number];
    size_t shared = loops.size();
    while (!store.isWithin(loops.take_front(shared)))
      --shared;
    return std::pair(
        shared, llvm::count_if(check.reads, [&](const Trace::Read &read) {
          return guess.stores[number].versions.contains(read.version);
        }));
  };
  auto order = llvm::to_vector(llvm::seq(after.stores.size()));
  llvm::sort(order, [&](size_t x, size_t y) {
    return std::pair(nearness(x), y) > std::pair(nearness(y), x);
  });
  Simulation::OfCheck own;
  for (size_t number : ArrayRef(order).take_front(maxMoments)) {
    size_t shared = nearness(number).first;
    if (shared < nearness(order[0]).first)
      break;
    const Step &store = after.stores[number];
    Terms at(ArrayRef<Term>(check.counters()).take_front(shared));
    llvm::append_range(
        at, ArrayRef<Term>(check.counters()).take_back(check.numLanes));
    at.resize(store.loops.size(), graph.size(0));
    Simulation::Moment moment = guess.stores[number].moment;
    for (Term &counter : moment.counters)
      counter = after.at(store, at, counter);
    own.moments.push_back(moment);
  }
  if (own.moments.empty())
    return own;
  std::vector<Trace::Read> others;
  for (const Step &fact : before.checks)
    if (before.stores[own.moments[0].store].isWithin(
            ArrayRef(fact.loops).drop_back(fact.numLanes)))
      llvm::append_range(others, fact.reads);
  own.versions = guess.stores[order[0]].versions;
  own.versions.merge(matchVersions(check.reads, others, own.moments[0]));
  return own;
}

/// The snapshots of a buffer outside the loops are paired from the last.
void Matcher::matchRest() {
  auto versionsIn = [&](const Trace &trace) {
    std::set<size_t, std::greater<>> used;
    for (const Trace::Read &read :
         trace.readsOf(Problem{graph, trace.rest, trace.rest, {}}.roots()))
      used.insert(read.version);
    return used;
  };
  std::set<size_t, std::greater<>> others = versionsIn(before);
  for (size_t own : versionsIn(after))
    if (auto other =
            llvm::find_if(others,
                          [&](size_t version) {
                            return nameOf(before.versions[version].values) ==
                                   nameOf(after.versions[own].values);
                          });
        other != others.end())
      guess.rest[own] = others.extract(other).value();
}

std::optional<Simulation> Matcher::run() {
  matchBuffers();
  std::vector<SmallVector<size_t>> candidates;
  for (const Step &step : after.stores) {
    if (!guess.buffers.contains(step.buffer))
      return std::nullopt;
    candidates.push_back(candidatesFor(step));
  }
  // Stores that look alike are paired in their order.
  for (auto [number, own] : llvm::enumerate(candidates)) {
    size_t earlier = llvm::count(ArrayRef(candidates).take_front(number), own);
    guess.stores.push_back(
        {{own[earlier * own.size() / llvm::count(candidates, own)], {}},
         {},
         {}});
  }
  for (auto [number, step, own] : llvm::enumerate(after.stores, guess.stores)) {
    own.moment.counters = countersOf(number);
    own.inverse = inverseOf(step, own.moment);
    own.versions = matchVersions(
        step.reads, before.stores[own.moment.store].reads, own.moment);
  }
  for (const Step &check : after.checks)
    guess.checks.push_back(matchCheck(check));
  matchRest();
  return guess;
}

std::optional<Simulation> Search::simulate(const Trace &before,
                                           const Trace &after) {
  return Matcher(before, after).run();
}
