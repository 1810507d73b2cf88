// The Machine's loops.

#include "semantics/core/Machine.h"
#include "semantics/core/Summary.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using llvm::SaveAndRestore;

/// A count that is known to be at most this needs no bound.
static constexpr int64_t fewTrips = 64;
/// A trip that may not run costs the oracles far more than one that does.
static constexpr int64_t guessedTripCost = 1000;
/// Unrolling stops at about a gibibyte of terms.
static constexpr size_t maxTerms = 5'000'000;

/// What one trip with placeholders did.
struct Machine::Attempt {
  Term trip = nullptr;
  Frame frame;
  /// The loop's own values, and then the buffers that it touched.
  Arrays inits, states, nexts;
  std::vector<Requirement> requirements;
  size_t firstAccess = 0, firstBuffer = 0;
};

static bool isNever(Term poison) {
  return poison->op == Op::Tabulate && poison->operands.back()->isFalse();
}

Array Machine::placeholderFor(Array array, unsigned depth) {
  if (isHandle(array))
    return array;
  ArrayRef<Term> extents = array.values->extents();
  return {graph, graph.newState(depth, array.type(), extents),
          frames[depth - 1].trustsPoison && isNever(array.poison)
              ? array.poison
              : graph.newState(depth, Type::boolean(), extents)};
}

bool Machine::abandonSummary() {
  if (!frames.empty())
    frames.back().isAbandoned = true;
  return !frames.empty();
}

std::vector<Access> Machine::sharedAccesses(size_t first,
                                            size_t firstBuffer) const {
  std::vector<Access> shared;
  for (const Access &access : llvm::drop_begin(accesses, first))
    if (access.buffer < firstBuffer || buffers[access.buffer].isShared)
      shared.push_back(access);
  return shared;
}

static bool liftRequirement(Builder &b, Summary &summary, Term trip,
                            const Requirement &requirement) {
  Graph &graph = b.graph;
  Term runs = requirement.guard;
  Terms position;
  for (Term extent :
       llvm::concat<const Term>(requirement.holds->extents(), trip->operands)) {
    if (extent = summary.resolve(extent); !extent)
      return false;
    position.push_back(graph.newCounter(trip->depth, extent));
    runs =
        graph.make(Op::And, {runs, (b.size(0) < Scalar(graph, extent)).value});
  }
  position.pop_back();
  Term holds = summary.resolve(
      graph.implies(runs, graph.element(requirement.holds, position)));
  return holds && requireForAll(b, holds, trip->depth, requirement);
}

std::optional<Arrays> Machine::conclude(const Loop &loop, Attempt &attempt) {
  SmallVector<Carried> carried;
  for (auto [init, state, next] :
       llvm::zip_equal(attempt.inits, attempt.states, attempt.nexts)) {
    if (next.values->extents() != init.values->extents() ||
        (isHandle(init) &&
         (next.values != init.values || next.poison != init.poison)))
      return std::nullopt;
    if (state.values != init.values)
      carried.push_back({init.values, state.values, next.values});
    if (state.poison != init.poison)
      carried.push_back({init.poison, state.poison, next.poison});
  }
  bool isOrderFree =
      policy == FloatPolicy::Relaxed ||
      (policy == FloatPolicy::Spec && loop.order != Loop::Sequential);
  Summary summary(*this, attempt.trip, carried, isOrderFree);
  std::optional<Terms> arrays = summary.results();
  if (!arrays)
    return std::nullopt;
  for (const Requirement &requirement : attempt.requirements)
    if (!liftRequirement(*this, summary, attempt.trip, requirement))
      return std::nullopt;

  std::vector<Access> shared =
      sharedAccesses(attempt.firstAccess, attempt.firstBuffer);
  for (Access &access : shared)
    for (Term &term : access.terms)
      if (term = summary.resolve(term); !term)
        return std::nullopt;
  if (loop.order == Loop::Parallel &&
      !requireNoRace(*this, shared, attempt.trip))
    return std::nullopt;
  accesses.resize(attempt.firstAccess);
  for (Access &access : shared) {
    Scalar runs = Scalar(graph, path) & (loop.count > 0);
    access.terms[0] = graph.make(Op::And, {access.terms[0], runs.value});
    accesses.push_back(access);
  }

  ArrayRef<Term> rest = *arrays;
  Arrays results = attempt.inits;
  for (auto [result, state] : llvm::zip_equal(results, attempt.states))
    for (Term Array::*part : {&Array::values, &Array::poison})
      if (state.*part != result.*part)
        result.*part = rest.consume_front();
  return results;
}

/// Unrolling makes these constants, which may then decide other loops.
static bool hidesConstants(const Loop &loop, ArrayRef<Array> results) {
  return loop.count.value->isConstant() &&
         loop.count.value->range.high <= fewTrips * fewTrips &&
         llvm::any_of(results, [](Array result) {
           return result.rank() == 0 && !result.values->dependsOnInput &&
                  !result.values->isLoose && !result().value->isConstant();
         });
}

std::optional<Arrays> Machine::summarize(const Loop &loop,
                                         ArrayRef<Array> inits, Body body,
                                         bool trustsPoison) {
  size_t numRequirements = program.requirements.size();
  size_t numOpaque = program.opaque.size();
  frames.push_back({trustsPoison, false, {}});
  Attempt attempt;
  attempt.trip = graph.newCounter(frames.size(), loop.count.value);
  attempt.firstAccess = accesses.size();
  attempt.firstBuffer = buffers.size();
  for (Array init : inits) {
    attempt.inits.push_back(init);
    attempt.states.push_back(placeholderFor(init, frames.size()));
  }
  std::swap(attempt.requirements, program.requirements);
  {
    SaveAndRestore everywhere(path, graph.boolean(true));
    SaveAndRestore alive(isAlive, path);
    attempt.nexts = body({graph, attempt.trip}, attempt.states);
  }
  std::swap(attempt.requirements, program.requirements);
  bool isComplete = !hasStopped();
  attempt.frame = std::move(frames.back());
  frames.pop_back();
  for (Frame::Touched &touched : attempt.frame.touched) {
    Buffer &buffer = buffers[touched.number];
    attempt.inits.push_back(touched.before.contents(*this));
    attempt.states.push_back(touched.state);
    attempt.nexts.push_back(buffer.contents(*this));
    touched.before.isWritten |= buffer.isWritten;
    buffer = std::move(touched.before);
  }

  bool spreadsPoison =
      isComplete &&
      llvm::any_of(llvm::zip_equal(attempt.states, attempt.nexts), [](auto x) {
        return isNever(get<0>(x).poison) && !isNever(get<1>(x).poison);
      });
  std::optional<Arrays> results;
  if (isComplete && !spreadsPoison)
    results = conclude(loop, attempt);
  if (!results || failure || hidesConstants(loop, *results)) {
    if (!isOutOfFuel)
      failure.reset();
    program.requirements.resize(numRequirements);
    program.opaque.resize(numOpaque);
    accesses.resize(attempt.firstAccess);
    return spreadsPoison && trustsPoison
               ? summarize(loop, inits, body, /*trustsPoison=*/false)
               : std::nullopt;
  }

  for (auto [touched, last] : llvm::zip_equal(
           attempt.frame.touched, llvm::drop_begin(*results, inits.size()))) {
    Buffer &buffer = buffers[touched.number];
    Array first = buffer.contents(*this);
    if (last.values != first.values || last.poison != first.poison)
      buffer.assign(choose(pathFor(buffer), last, first));
  }
  results->resize(inits.size());
  return results;
}

void Machine::dependOnSchedule() {
  if (!keepsAccesses)
    return;
  program.dependsOnSchedule = true;
  program.liberties.insert("depends on the order of a parallel loop's trips");
}

bool Machine::burnFuel(int64_t trips) {
  fuel -= trips;
  if (fuel >= 0 && graph.numTerms() < maxTerms && !setting.deadline.hasPassed())
    return true;
  isOutOfFuel = true;
  unsupported("a loop ran out of fuel: it is too long, or it never ends");
  return false;
}

bool Machine::goesOn(Scalar &condition, int64_t trips, int64_t step) {
  program.hasLoops = true;
  if (hasStopped() || isAlive->isFalse())
    return false;
  if (setting.decide && frames.empty() && !isInBody() &&
      !condition.value->isConstant())
    condition = boolean(setting.decide(
        (condition & Scalar(graph, path) & !hasAborted()).value));
  if (condition.value->isFalse() || !burnFuel(1))
    return false;
  if (condition.value->isTrue())
    return true;
  // The loop around it may be unrolled, which could make this a constant.
  if (condition.value->depth > 0 && abandonSummary())
    return false;
  hasGuessedTrips = true;
  if (trips < std::max<int64_t>(llvm::divideCeil(setting.reach, step), 2))
    return burnFuel(guessedTripCost);
  if (condition.value->accumulators || path->accumulators)
    unsupported("its number of trips depends on a reduction around it");
  record((!condition).value,
         llvm::formatv("a loop runs out of fuel after {0} trips", trips).str(),
         /*isAssumption=*/true, trips);
  return false;
}

Arrays Machine::unroll(const Loop &loop, ArrayRef<Array> inits, Body body) {
  Interval count = loop.count.value->range;
  if (count.low > fuel)
    burnFuel(fuel + 1);
  size_t firstAccess = accesses.size(), firstBuffer = buffers.size();
  Arrays state(inits), results(inits);
  std::vector<Access> earlier;
  // Only a summary can say that a float sum is in any order.
  if (loop.order == Loop::Parallel && policy == FloatPolicy::Spec &&
      frames.empty() && count.high > 1 &&
      llvm::any_of(inits, [](Array init) { return init.type().isFloat(); }))
    dependOnSchedule();
  for (int64_t trip = 0;; ++trip) {
    Scalar runs = size(trip) < Scalar(graph, loop.count.value);
    Scalar isExact = boolean(true);
    if (count.high <= fewTrips && !setting.decide
            ? runs.value->isFalse() || !goesOn(isExact, trip)
            : !goesOn(runs, trip, loop.step))
      break;
    when(runs, [&] { state = body(size(trip), state); });
    if (hasStopped())
      break;
    for (auto [result, next] : llvm::zip_equal(results, state))
      result = choose(runs, next, result);

    if (loop.order != Loop::Parallel)
      continue;
    std::vector<Access> own = sharedAccesses(firstAccess, firstBuffer);
    firstAccess = accesses.size();
    if (burnFuel(std::ssize(earlier) * std::ssize(own) / 1024) &&
        !requireNoRace(*this, earlier, own, frames.size() + 1))
      unsupported("its trips could not be checked for races");
    llvm::append_range(earlier, own);
  }
  return results;
}

Arrays Machine::repeat(const Loop &loop, ArrayRef<Array> inits, Body body) {
  Term count = loop.count.value;
  if (count->range.high <= 0 || hasStopped())
    return Arrays(inits);
  program.hasLoops = true;
  if (!count->isConstant())
    program.largestStep = std::max(program.largestStep, loop.step);
  SaveAndRestore inside(openLoops, openLoops + 1);
  SaveAndRestore logging(keepsAccesses,
                         keepsAccesses || loop.order == Loop::Parallel);
  SaveAndRestore own(firstParallelBuffer, loop.order == Loop::Parallel
                                              ? buffers.size()
                                              : firstParallelBuffer);
  auto inOrder = [&](Scalar trip, ArrayRef<Array> state) {
    bool isReversed = reversesParallelLoops && loop.order == Loop::Parallel;
    return body(isReversed ? loop.count - 1 - trip : trip, state);
  };
  std::optional<Arrays> results;
  if (setting.summarizes && !isInBody() && !count->isOne())
    results = summarize(loop, inits, inOrder, /*trustsPoison=*/true);
  if (!results)
    results = unroll(loop, inits, inOrder);
  if (!logging.get())
    accesses.clear();
  return *results;
}

void Machine::nest(Index extents, function_ref<void(Index)> body,
                   Loop::Order order) {
  auto from = [&](auto &self, Scalars position) -> void {
    if (position.size() == extents.size())
      return body(position);
    repeat({extents[position.size()], order}, {},
           [&](Scalar trip, ArrayRef<Array>) {
             Scalars inner = position;
             inner.push_back(trip);
             self(self, inner);
             return Arrays();
           });
  };
  from(from, {});
}
