// Builds a loop's body with placeholders, and puts its Summary in its place.

#include "semantics/machine/Machine.h"
#include "semantics/machine/Summary.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using llvm::SaveAndRestore;

/// A loop on constants is unrolled up to so many trips.
static constexpr int64_t maxConstantTrips = 4096;
/// Each load of an unrolled body looks through the stores before it, so a
/// summary of it takes quadratic time.
static constexpr int64_t maxUnrolledTrips = 1024;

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
  for (Access &access : shared) {
    for (Term &term : llvm::concat<Term>(access.terms, access.stored))
      if (term = summary.resolve(term); !term)
        return std::nullopt;
    for (Trip &trip : access.trips)
      if (trip.number = summary.resolve(trip.number); !trip.number)
        return std::nullopt;
  }
  if (loop.order == Loop::Parallel &&
      !requireNoRace(*this, shared, attempt.trip))
    return std::nullopt;
  accesses.resize(attempt.firstAccess);
  for (Access &access : shared) {
    Scalar isTaken = Scalar(graph, path) & (loop.count > 0);
    access.terms[0] = graph.make(Op::And, {access.terms[0], isTaken.value});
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
         loop.count.value->range.high <= maxConstantTrips &&
         llvm::any_of(results, [](Array result) {
           return result.rank() == 0 && !result.values->dependsOnInput &&
                  !result.values->isNondeterministic &&
                  !result().value->isConstant();
         });
}

std::optional<Arrays> Machine::summarize(const Loop &loop,
                                         ArrayRef<Array> inits, Body body,
                                         bool trustsPoison) {
  size_t numRequirements = program.requirements.size();
  size_t numOpaque = program.opaque.size();
  int64_t firstFuel = fuel;
  frames.push_back({trustsPoison, false, {}, buffers.size()});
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
    SaveAndRestore alive(isAlive, path), reached(isReached, path);
    SaveAndRestore inside(isInSummary, true);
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
    touched.before.isRead |= buffer.isRead;
    touched.before.numChanges = buffer.numChanges;
    buffer = std::move(touched.before);
  }

  bool spreadsPoison =
      isComplete &&
      llvm::any_of(llvm::zip_equal(attempt.states, attempt.nexts), [](auto x) {
        return isNever(get<0>(x).poison) && !isNever(get<1>(x).poison);
      });
  std::optional<Arrays> results;
  bool isShort = hasGuessedTrips || firstFuel - fuel <= maxUnrolledTrips;
  if (isComplete && !spreadsPoison && isShort)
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
    if (last.values == first.values && last.poison == first.poison)
      continue;
    buffer.assign(choose(pathFor(buffer), last, first));
    if (openLoops.size() == 1 && path->isTrue() && last.rank() > 0)
      program.stages.push_back({last.values, origin, last.poison});
  }
  results->resize(inits.size());
  return results;
}
