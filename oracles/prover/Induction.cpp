#include "oracles/prover/Induction.h"
#include "oracles/prover/Guesser.h"
#include "oracles/prover/Witness.h"
#include "semantics/core/Unset.h"

using namespace isomer;

using Step = Trace::Step;
using Moment = Simulation::Moment;

namespace {
/// Turns a Simulation into a Problem without loops, whose proof shows it right.
class Induction {
public:
  Induction(Trace &before, Trace &after, const Simulation &simulation,
            Normalizer &normalize)
      : graph(before.graph), before(before), after(after),
        simulation(simulation), normalize(normalize), first(before.rest),
        second(after.rest) {}

  /// False if the simulation is not even well formed.
  bool state();

  Graph &graph;
  Trace &before, &after;
  const Simulation &simulation;
  Normalizer &normalize;
  Program first, second;
  bool seesNaNBits = false;

private:
  Scalar scalar(Term term) const { return {graph, term}; }
  void claim(Scalar condition);
  bool isFunctionOf(ArrayRef<Term> terms, const Trace::Point &from,
                    const Trace::Point &to) const;
  bool isMomentOf(const Moment &moment, const Step &step) const;
  bool relateBuffers();
  void addLastFacts();
  Scalar factsAt(const Moment &moment, const Step &step, bool mayRead) const;
  Scalar precedes(const Trace::Point &x, ArrayRef<Term> xAt,
                  const Trace::Point &y, ArrayRef<Term> yAt) const;
  void keepOrder(Scalar runs, unsigned buffer, ArrayRef<Term> position,
                 const Trace::Point &own, const Trace::Point &other,
                 ArrayRef<Term> otherAt, bool isRead);
  std::optional<Replacements> relateReads(Scalar runs,
                                          ArrayRef<Trace::Read> reads,
                                          const Simulation::Versions &versions,
                                          const Trace::Point &target,
                                          ArrayRef<Term> targetAt);
  bool relateStore(const Step &step, const Simulation::OfStore &guess);
  bool relateCheck(const Step &step, const Simulation::OfCheck &guess);
  void claimAllStoresMade();

  /// AFTER's variables at a second moment.
  Replacements elsewhere;
  /// The claims about order of the step at hand, which one query can take.
  Scalar order;
};
} // namespace

void Induction::claim(Scalar condition) {
  if (!condition.value->isTrue())
    second.requirements.push_back(
        {graph.boolean(true), graph.tabulate({}, condition.value), "", {}});
}

/// Whether they give each counter of `to` from those of `from` and the inputs.
bool Induction::isFunctionOf(ArrayRef<Term> terms, const Trace::Point &from,
                             const Trace::Point &to) const {
  bool isFunction = terms.size() == to.loops.size();
  for (Term term : terms)
    isFunction = isFunction && isScalarOf(term, Type::size()) &&
                 term->isClosed() && !before.readsMemory(term) &&
                 !after.readsMemory(term);
  if (isFunction)
    walk(terms, [&](Term term) {
      if (before.counters.contains(term) || after.counters.contains(term))
        isFunction &= llvm::is_contained(from.counters(), term);
      return true;
    });
  return isFunction;
}

bool Induction::isMomentOf(const Moment &moment, const Step &step) const {
  return moment.store < before.stores.size() &&
         isFunctionOf(moment.counters, step, before.stores[moment.store]);
}

bool Induction::relateBuffers() {
  llvm::DenseSet<unsigned> taken;
  for (auto [own, other] : simulation.buffers) {
    if (own >= after.procedure.buffers.size() ||
        other >= before.procedure.buffers.size() || !taken.insert(other).second)
      return false;
    const Procedure::Buffer &x = before.procedure.buffers[other],
                            &y = after.procedure.buffers[own];
    if (x.type != y.type || x.values != y.values || x.poison != y.poison ||
        x.extents.size() != y.extents.size() || hasOp(x.extents, Op::Stored) ||
        hasOp(y.extents, Op::Stored))
      return false;
    for (auto [n, m] : llvm::zip_equal(x.extents, y.extents))
      claim(scalar(n) == scalar(m));
  }
  return true;
}

/// What BEFORE requires of its last trips bounds their number.
void Induction::addLastFacts() {
  for (const Step &check : before.checks) {
    Terms last;
    for (const Trace::Loop &loop : check.loops)
      last.push_back((scalar(before.at(check, last, loop.count)) - 1).value);
    if (check.reads.empty())
      first.requirements.push_back(
          {before.covers(check, last),
           graph.tabulate(
               {},
               before.at(check, last, graph.implies(check.guard, check.value))),
           "",
           {}});
  }
}

/// What BEFORE requires in the trips that a moment is in.
Scalar Induction::factsAt(const Moment &moment, const Step &step,
                          bool mayRead) const {
  Scalar all = scalar(graph.boolean(true));
  for (const Step &check : before.checks) {
    ArrayRef<Trace::Loop> loops =
        ArrayRef(check.loops).drop_back(check.numLanes);
    if (!before.stores[moment.store].isWithin(loops) ||
        (!mayRead && !check.reads.empty()))
      continue;
    Terms at(ArrayRef(moment.counters).take_front(loops.size()));
    llvm::append_range(
        at, ArrayRef<Term>(step.counters()).take_back(check.numLanes));
    at.resize(check.loops.size(), graph.size(0));
    all = all &
          scalar(graph.implies(
              before.covers(check, at),
              before.at(check, at, graph.implies(check.guard, check.value))));
  }
  return all;
}

Scalar Induction::precedes(const Trace::Point &x, ArrayRef<Term> xAt,
                           const Trace::Point &y, ArrayRef<Term> yAt) const {
  Scalar isEarlier = scalar(graph.boolean(x.place < y.place));
  for (size_t i = std::min(x.loops.size(), y.loops.size()); i-- > 0;)
    if (x.loops[i].counter == y.loops[i].counter)
      isEarlier = (scalar(xAt[i]) < scalar(yAt[i])) |
                  ((scalar(xAt[i]) == scalar(yAt[i])) & isEarlier);
  return isEarlier;
}

/// Each store of AFTER to that position that comes before `own` has its
/// counterpart before `other`. For a read, no other store has.
void Induction::keepOrder(Scalar runs, unsigned buffer, ArrayRef<Term> position,
                          const Trace::Point &own, const Trace::Point &other,
                          ArrayRef<Term> otherAt, bool isRead) {
  auto moved = [&](ArrayRef<Term> terms) {
    return llvm::map_to_vector<4>(
        terms, [&](Term term) { return replace(graph, term, elsewhere); });
  };
  for (auto [store, guess] : llvm::zip_equal(after.stores, simulation.stores)) {
    if (store.buffer != buffer)
      continue;
    Terms at = moved(store.counters());
    Scalar meets = runs & scalar(after.covers(store, at));
    for (auto [x, y] : llvm::zip_equal(position, moved(store.position)))
      if (x && !x->isNondeterministic && !y->isNondeterministic)
        meets = meets & (scalar(x) == scalar(y));
    Scalar isEarlier = precedes(store, at, own, own.counters());
    Scalar wasEarlier = precedes(before.stores[guess.moment.store],
                                 moved(guess.moment.counters), other, otherAt);
    order = order & (!meets | (isRead ? isEarlier == wasEarlier
                                      : !isEarlier | wasEarlier));
  }
}

/// Gives BEFORE's snapshots for AFTER's.
std::optional<Replacements>
Induction::relateReads(Scalar runs, ArrayRef<Trace::Read> reads,
                       const Simulation::Versions &versions,
                       const Trace::Point &target, ArrayRef<Term> targetAt) {
  Replacements same;
  for (const Trace::Read &read : reads) {
    auto found = versions.find(read.version);
    if (found == versions.end() || found->second >= before.versions.size())
      return std::nullopt;
    const Trace::Version &own = after.versions[read.version],
                         &other = before.versions[found->second];
    auto buffer = simulation.buffers.find(own.buffer);
    if (buffer == simulation.buffers.end() || buffer->second != other.buffer ||
        !target.isWithin(other.loops) || other.place > target.place)
      return std::nullopt;
    for (auto [x, y] :
         {std::pair(own.values, other.values), {own.poison, other.poison}})
      if (x->op == Op::Input)
        same[x] = same[graph.intern(*x, normalize(x->extents()))] = y;
    keepOrder(runs, own.buffer, read.position, own, other, targetAt,
              /*isRead=*/true);
  }
  return same;
}

bool Induction::relateStore(const Step &step,
                            const Simulation::OfStore &guess) {
  const Step &target = before.stores[guess.moment.store];
  ArrayRef<Term> at = guess.moment.counters;
  Scalar runs = scalar(after.covers(step, step.counters()));
  order = scalar(graph.boolean(true));
  std::optional<Replacements> same =
      relateReads(runs, step.reads, guess.versions, target, at);
  if (!same)
    return false;
  keepOrder(runs, step.buffer, step.position, step, target, at,
            /*isRead=*/false);
  claim(order);
  // This must not rest on the facts there, which hold only if it is so.
  claim(!runs | scalar(before.covers(target, at)));

  auto own = [&](Term term) { return scalar(replace(graph, term, *same)); };
  auto other = [&](Term term) { return scalar(before.at(target, at, term)); };
  runs = runs & factsAt(guess.moment, step, /*mayRead=*/true);
  Scalar isSamePlace = scalar(graph.boolean(true));
  for (auto [x, y] : llvm::zip_equal(target.position, step.position))
    isSamePlace = isSamePlace & (other(x) == own(y));
  claim(!runs | ((other(target.guard) == own(step.guard)) &
                 (!other(target.guard) | isSamePlace)));

  auto output = [&](Scalar value, Scalar poison) -> MemoryOutput {
    if (seesNaNBits && value.type().isFloat())
      value = bitcast(value, Type::integer(value.width()));
    return {"what is stored at " + step.location, value.poisonIf(poison)};
  };
  first.memoryOutputs.push_back(
      output(other(target.value),
             other(target.poison) | !(runs & other(target.guard))));
  second.memoryOutputs.push_back(output(own(step.value), own(step.poison)));
  return true;
}

bool Induction::relateCheck(const Step &step,
                            const Simulation::OfCheck &guess) {
  if (!llvm::all_of(guess.moments,
                    [&](const Moment &m) { return isMomentOf(m, step); }) ||
      (guess.moments.empty() && !step.reads.empty()))
    return false;
  Scalar runs = scalar(after.covers(step, step.counters()));
  order = scalar(graph.boolean(true));
  std::optional<Replacements> same = Replacements();
  if (!step.reads.empty()) {
    const Moment &moment = guess.moments[0];
    // A check comes at the end of its trip.
    Trace::Point end{before.stores[moment.store].loops, UINT_MAX};
    same = relateReads(runs, step.reads, guess.versions, end, moment.counters);
  }
  if (!same)
    return false;
  claim(order);
  for (auto [number, moment] : llvm::enumerate(guess.moments))
    runs = runs & factsAt(moment, step, /*mayRead=*/number == 0);
  claim(!runs |
        scalar(replace(graph, graph.implies(step.guard, step.value), *same)));
  return true;
}

void Induction::claimAllStoresMade() {
  for (auto [number, target] : llvm::enumerate(before.stores)) {
    Scalar isMade = scalar(graph.boolean(false));
    for (auto [step, guess] :
         llvm::zip_equal(after.stores, simulation.stores)) {
      if (guess.moment.store != number)
        continue;
      Scalar isIt = scalar(after.covers(step, guess.inverse));
      for (auto [x, y] :
           llvm::zip_equal(target.counters(), guess.moment.counters))
        isIt = isIt & (scalar(x) == scalar(after.at(step, guess.inverse, y)));
      isMade = isMade | isIt;
    }
    claim(!scalar(before.covers(target, target.counters())) | isMade);
  }
}

bool Induction::state() {
  if (simulation.stores.size() != after.stores.size() ||
      simulation.checks.size() != after.checks.size())
    return false;
  for (auto [step, guess] : llvm::zip_equal(after.stores, simulation.stores)) {
    auto buffer = simulation.buffers.find(step.buffer);
    if (!isMomentOf(guess.moment, step) || buffer == simulation.buffers.end() ||
        buffer->second != before.stores[guess.moment.store].buffer ||
        !isFunctionOf(guess.inverse, before.stores[guess.moment.store], step))
      return false;
  }
  Terms outside = Problem{graph, after.rest, after.rest, {}}.roots();
  std::vector<Trace::Read> lastReads = after.readsOf(outside);
  for (Trace::Read &read : lastReads)
    llvm::fill(read.position, nullptr);
  if (!relateBuffers())
    return false;

  for (const Step &store : after.stores)
    for (Term counter : store.counters())
      if (!elsewhere.contains(counter))
        elsewhere[counter] =
            graph.newExtent(static_cast<int64_t>(counter->range.high));
  for (const Trace::Version &version : after.versions)
    for (Term array : {version.values, version.poison})
      if (array->op == Op::Input)
        elsewhere[graph.intern(*array, normalize(array->extents()))] =
            graph.newInput(array->type, array->extents());

  order = scalar(graph.boolean(true));
  std::optional<Replacements> same =
      relateReads(order, lastReads, simulation.rest, {{}, UINT_MAX}, {});
  if (!same)
    return false;
  second.mapTerms([&](Term term) { return replace(graph, term, *same); });
  claim(order);
  addLastFacts();
  for (auto [step, guess] : llvm::zip_equal(after.stores, simulation.stores))
    if (!relateStore(step, guess))
      return false;
  for (auto [step, guess] : llvm::zip_equal(after.checks, simulation.checks))
    if (!relateCheck(step, guess))
      return false;
  claimAllStoresMade();
  removeUnset(graph, first, second);
  return true;
}

ProofAttempt isomer::proveByInduction(const Problem &problem, Guesser &guesser,
                                      Solver &solver, Prover::OnModel onModel) {
  Graph &graph = problem.graph;
  Trace before(graph, problem.before), after(graph, problem.after);
  Normalizer normalize(problem, guesser, {});
  before.normalize(normalize);
  after.normalize(normalize);
  std::optional<Simulation> simulation;
  if (!normalize.hasGivenUp())
    simulation = guesser.simulate(before, after);
  if (!simulation)
    return ProofAttempt::failure("the stores of the two sides do not pair up");
  Induction induction(before, after, *simulation, normalize);
  induction.seesNaNBits = seesNaNBits(problem);
  if (!induction.state())
    return ProofAttempt::failure("the loads of the two sides do not pair up");
  Problem claims{graph, induction.first, induction.second, problem.policy};
  ProofAttempt attempt = Prover(claims, guesser).prove(&solver, onModel);
  return attempt ? ProofAttempt{Proof(problem, Proof::BySolving)} : attempt;
}
