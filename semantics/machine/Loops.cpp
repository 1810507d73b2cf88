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

Scalar Machine::runsAtAll() {
  Scalar condition = runs();
  for (const OpenLoop &open : openLoops)
    condition = condition & Scalar(graph, open.isEntered);
  return condition;
}

bool Machine::isInParallelLoop() const {
  return llvm::any_of(openLoops, [](const Trip &t) { return t.isParallel; });
}

Array Machine::dependOnSchedule(Array value, const llvm::Twine &cause) {
  if (!isInParallelLoop() || failure)
    return value;
  program.dependsOnSchedule = true;
  for (const OpenLoop &open : openLoops)
    if (open.isParallel)
      program.unmodelled.insert(
          {"depends on the order of a parallel loop's trips",
           llvm::formatv("{0} {1} {2}", open.loop, origin.op, cause.str())});
  return isHandle(value) ? value : inAnyOrder(value);
}

bool Machine::burnFuel(int64_t trips) {
  fuel -= trips;
  if (fuel >= 0 && graph.numTerms() < maxTerms && !config.deadline.hasPassed())
    return true;
  isOutOfFuel = true;
  unsupported("a loop ran out of fuel: it is too long, or it never ends");
  return false;
}

bool Machine::goesOn(Scalar &condition, int64_t trips, int64_t step) {
  program.hasLoops = true;
  if (hasStopped() || isAlive->isFalse())
    return false;
  if (const auto *running = std::get_if<ForRunning>(&config.purpose);
      running && frames.empty() && !isInBody() &&
      !condition.value->isConstant())
    condition =
        boolean(running->isTrue(unsetBits.valueOf((condition & runs()).value)));
  if (condition.value->isFalse() || !burnFuel(1))
    return false;
  if (condition.value->isTrue())
    return true;
  // The loop around it may be unrolled, which could make this a constant.
  if (condition.value->depth > 0 && abandonSummary())
    return false;
  hasGuessedTrips = true;
  if (trips < std::max<int64_t>(llvm::divideCeil(config.unrollBound, step), 2))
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
  SaveAndRestore repeated(
      numUnrolled,
      llvm::SaturatingMultiply<uint64_t>(
          numUnrolled, std::clamp<Interval::Bound>(count.low, 1, INT64_MAX)));
  // The later trips of a triangular nest are shorter than the first.
  if (count.low > fuel || numUnrolled / 8 > uint64_t(config.fuel))
    burnFuel(fuel + 1);
  size_t firstAccess = accesses.size(), firstBuffer = buffers.size();
  Arrays state(inits), results(inits);
  std::vector<Access> earlier;
  for (int64_t trip = 0;; ++trip) {
    Scalar isTaken = size(trip) < Scalar(graph, loop.count.value);
    Scalar isExact = boolean(true);
    if (count.high <= fewTrips && !config.isForRunning()
            ? isTaken.value->isFalse() || !goesOn(isExact, trip)
            : !goesOn(isTaken, trip, loop.step))
      break;
    when(isTaken, [&] { state = body(size(trip), state); });
    if (hasStopped())
      break;
    for (auto [result, next] : llvm::zip_equal(results, state))
      result = choose(isTaken, next, result);

    if (loop.order != Loop::Parallel)
      continue;
    std::vector<Access> own = sharedAccesses(firstAccess, firstBuffer);
    firstAccess = accesses.size();
    if (burnFuel(std::ssize(earlier) * std::ssize(own) / 1024) &&
        !requireNoRace(*this, earlier, own, frames.size() + 1))
      unsupported("its trips could not be checked for races");
    llvm::append_range(earlier, own);
  }
  // Only a summary can say that a float sum is in any order.
  if (loop.order == Loop::Parallel && policy == FloatPolicy::Spec &&
      frames.empty() && count.high > 1)
    for (Array &result : results)
      if (result.type().isFloat())
        result = dependOnSchedule(result);
  return results;
}

Arrays Machine::repeat(const Loop &loop, ArrayRef<Array> inits, Body body) {
  Term count = loop.count.value;
  if (count->range.high <= 0 || hasStopped())
    return Arrays(inits);
  program.hasLoops = true;
  if (!count->isConstant())
    program.largestStep = std::max(program.largestStep, loop.step);
  SaveAndRestore logging(keepsAccesses,
                         keepsAccesses || loop.order == Loop::Parallel);
  SaveAndRestore own(firstParallelBuffer, loop.order == Loop::Parallel
                                              ? buffers.size()
                                              : firstParallelBuffer);
  SaveAndRestore around(openLoops);
  if (!count->isOne())
    openLoops.push_back({{++numLoops, loop.order == Loop::Parallel},
                         eventCount.value,
                         nullptr,
                         (runs() & (Scalar(graph, count) > 0)).value});
  auto inOrder = [&](Scalar trip, ArrayRef<Array> state) {
    if (!count->isOne()) {
      openLoops.back().number = trip.value;
      openLoops.back().firstEventOfTrip = eventCount.value;
    }
    bool isReversed = reversesParallelLoops && loop.order == Loop::Parallel;
    return body(isReversed ? loop.count - 1 - trip : trip, state);
  };
  std::optional<Arrays> results;
  // A loop that carries nothing is there for its stores.
  if (config.summarizes && !isInBody() && !count->isOne() &&
      !(procedure && inits.empty()))
    results = summarize(loop, inits, inOrder, /*trustsPoison=*/true);
  if (!results && procedure && !isInBody() && !count->isOne())
    results = keep(loop, inits, inOrder);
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
