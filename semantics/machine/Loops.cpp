// The Machine's loops, and how it unrolls them.

#include "semantics/machine/Machine.h"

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

std::vector<Access> Machine::sharedAccesses(size_t first,
                                            size_t firstBuffer) const {
  std::vector<Access> shared;
  for (const Access &access : llvm::drop_begin(accesses, first))
    if (access.buffer < firstBuffer || buffers[access.buffer].isShared)
      shared.push_back(access);
  return shared;
}

void Machine::dependOnSchedule() {
  program.dependsOnSchedule |= keepsAccesses;
  for (unsigned loop : openParallelLoops)
    program.liberties.insert({"depends on the order of a parallel loop's trips",
                              std::to_string(loop)});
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
  SaveAndRestore inside(openLoops, openLoops + !count->isOne());
  SaveAndRestore logging(keepsAccesses,
                         keepsAccesses || loop.order == Loop::Parallel);
  SaveAndRestore own(firstParallelBuffer, loop.order == Loop::Parallel
                                              ? buffers.size()
                                              : firstParallelBuffer);
  SaveAndRestore around(openParallelLoops);
  numLoops += !count->isOne();
  if (loop.order == Loop::Parallel && !count->isOne())
    openParallelLoops.push_back(numLoops);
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
  auto from = [&](auto &self, const Scalars &position) -> void {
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
