#include "oracles/testing/Tester.h"

using namespace isomer;

// Effort is counted in fuel and not in time, so that a seed repeats it.
static constexpr uint64_t quickFuel = 60'000'000;
static constexpr uint64_t fullFuel = 3'000'000'000;
static constexpr uint64_t unlimitedFuel = UINT64_MAX;
static constexpr unsigned quickRuns = 200;

struct Tester::Effort {
  unsigned runs;
  /// Larger inputs are splats.
  uint64_t maxElements;
  uint64_t fuelPerRun, totalFuel;
  /// Whether some runs have realistic values, the first one among them.
  bool hasTypicalRuns;
};

// Half of the memory is left for the inputs and for the terms.
Tester::Tester(const Problem &problem, Deadline deadline, unsigned memoryMiB,
               uint64_t seed, Executor *executor)
    : problem(problem), deadline(deadline), bytes(uint64_t(memoryMiB) << 19),
      judge(problem, executor),
      generator(problem, seed, /*isBlind=*/executor != nullptr) {}

bool Tester::isOver() const {
  return record.counterexample || record.isVacuous || deadline.hasPassed();
}

void Tester::note(const Valuation &valuation, const Trial &trial) {
  switch (trial.outcome) {
  case Trial::Differs:
    record.counterexample = {valuation, trial.difference};
    break;
  case Trial::Agrees:
    ++record.agreed;
    record.identical += trial.isIdentical;
    for (int64_t extent : valuation.extents)
      record.largestExtent = std::max(record.largestExtent.value_or(0), extent);
    record.hasWitness = true;
    generator.remember(valuation);
    break;
  case Trial::Inconclusive:
    ++record.inconclusive;
    if (trial.doubt > Trial::Gross)
      record.doubt = trial.doubt;
    if (trial.suspect)
      record.suspect = trial.suspect;
    generator.remember(valuation);
    break;
  case Trial::Undefined:
    if (record.isVacuous || !trial.violated)
      break;
    record.violated = trial.violated;
    record.isVacuous = !trial.violated->guard->dependsOnInput &&
                       !trial.violated->holds->dependsOnInput;
    break;
  case Trial::Empty:
    ++record.empty;
    record.isVacuous |=
        llvm::none_of(problem.before.outputs(), [](Array output) {
          return output.poison->dependsOnInput;
        });
    break;
  case Trial::Unfinished:
    ++record.unfinished;
    break;
  }
}

void Tester::test(const Effort &effort) {
  unsigned runs = problem.graph.inputs().empty() ? 1 : effort.runs;
  uint64_t used = 0, fuel = effort.fuelPerRun;
  for (unsigned run = 0; run < runs && used < effort.totalFuel && !isOver();
       ++run) {
    bool isTypical = effort.hasTypicalRuns && run % 16 == 0;
    Valuation valuation =
        isTypical ? generator.realistic() : generator.next(effort.maxElements);
    Budget left = budget(fuel);
    Trial trial = judge.run(valuation, left);
    note(valuation, trial);
    if (isTypical)
      record.typicalBalance += (trial.outcome == Trial::Agrees) -
                               (trial.outcome == Trial::Inconclusive);
    if (isTypical && trial.outcome == Trial::Inconclusive)
      record.doubt = std::max(record.doubt, trial.doubt);
    used += fuel - left.fuel + valuation.numBytes();
    // A hostile integer can make a loop of any length.
    if (run == 0 && problem.hasLoops() && trial.outcome != Trial::Undefined)
      fuel = std::min(fuel,
                      quickFuel + llvm::SaturatingMultiply<uint64_t>(used, 4));
  }
}

/// Compares single elements, which takes little time at any size.
void Tester::probeCorners() {
  constexpr unsigned numInputs = 4, probesPerInput = 8;
  size_t numOutputs = problem.before.outputs().size();
  Budget left = budget(quickFuel);
  for (unsigned n = 0; n < numInputs && numOutputs > 0; ++n) {
    Valuation valuation = generator.corners();
    for (unsigned probe = 0; probe < probesPerInput; ++probe) {
      Difference place;
      place.output = (n * probesPerInput + probe) % numOutputs;
      Shape shape = judge.shapeOf(place.output, valuation);
      if (volume(shape) == 0)
        continue;
      place.position = generator.cornerOf(shape);
      Trial trial = judge.runAt(valuation, left, place);
      if (trial.outcome == Trial::Differs)
        note(valuation, trial);
      if (isOver() || trial.outcome == Trial::Unfinished)
        return;
    }
  }
}

/// The same on the diagonal of each large result, which meets every row and
/// column of a tile.
void Tester::probeTiles() {
  constexpr int64_t numProbes = 64;
  constexpr uint64_t largeResult = 1 << 14;
  Budget left = budget(quickFuel);
  Valuation valuation = generator.stripes();
  for (size_t output = 0; output < problem.before.outputs().size(); ++output) {
    Shape shape = judge.shapeOf(output, valuation);
    for (int64_t n = 0; n < numProbes && volume(shape) >= largeResult; ++n) {
      Difference place;
      place.output = output;
      for (int64_t extent : shape)
        place.position.push_back(n % extent);
      Trial trial = judge.runAt(valuation, left, place);
      if (trial.outcome == Trial::Differs)
        note(valuation, trial);
      if (isOver() || trial.outcome != Trial::Inconclusive)
        return;
    }
  }
}

void Tester::pursue(const Stage &stage) {
  constexpr unsigned attempts = 24;
  for (unsigned attempt = 0; attempt < attempts && !isOver(); ++attempt) {
    Valuation valuation = generator.aimedAt(problem.before, stage, attempt);
    Budget left = budget(unlimitedFuel);
    if (Trial trial = judge.refute(valuation, left);
        trial.outcome == Trial::Differs)
      note(valuation, trial);
  }
}

void Tester::testLandmarks() {
  Budget total = budget(fullFuel);
  for (const Shape &extents :
       generator.landmarkExtents(/*maxElements=*/1 << 22)) {
    if (isOver() || total.fuel < quickFuel)
      return;
    Valuation valuation = generator.positive(extents);
    Budget left = budget(fullFuel / 8);
    if (Trial trial = judge.run(valuation, left);
        trial.outcome <= Trial::Differs)
      note(valuation, trial);
    total.fuel -=
        std::min(total.fuel, fullFuel / 8 - left.fuel + valuation.numBytes());
  }
}

void Tester::probe(size_t count,
                   llvm::function_ref<Valuation(size_t)> generate) {
  Budget left = budget(fullFuel / 2);
  for (size_t run = 0; run < count && !isOver(); ++run) {
    Valuation valuation = generate(run);
    left.fuel -= std::min(left.fuel, valuation.numBytes());
    Trial trial = judge.run(valuation, left);
    if (trial.outcome == Trial::Differs)
      note(valuation, trial);
    if (trial.outcome == Trial::Unfinished)
      return;
  }
}

void Tester::quickCheck(unsigned runs) {
  constexpr uint64_t fuelPerRun = 300'000;
  constexpr unsigned maxUnfinished = 3, spareRuns = 30;
  auto numDefined = [&] { return record.agreed + record.inconclusive; };
  unsigned attempts = problem.graph.inputs().empty() ? 1 : runs + spareRuns;
  for (unsigned run = 0; run < attempts && numDefined() < runs && !isOver() &&
                         record.unfinished < maxUnfinished;
       ++run) {
    // Ones meet most requirements, and later inputs stay near them.
    Valuation valuation = run == 3 && numDefined() == 0
                              ? generator.uniform(1, 1)
                              : generator.next(/*maxElements=*/1024);
    Budget left = budget(fuelPerRun);
    note(valuation, judge.run(valuation, left));
  }
  if (!isOver() && record.unfinished > 0 && !problem.hasLoops())
    probeCorners();
}

void Tester::testBriefly() {
  test({quickRuns / 10, 1 << 14, quickFuel / 3, quickFuel / 10,
        /*hasTypicalRuns=*/false});
}

void Tester::testQuickly() {
  test(
      {quickRuns, 1 << 14, quickFuel / 3, quickFuel, /*hasTypicalRuns=*/false});
  if (!isOver())
    probeCorners();
  if (!isOver() && record.unfinished > 0 && problem.hasLoops())
    probeTiles();
}

void Tester::testSparingly() {
  test({quickRuns / 10, 1 << 22, fullFuel, quickFuel, /*hasTypicalRuns=*/true});
}

void Tester::testLoops() {
  test({quickRuns, 1 << 14, quickFuel / 30, quickFuel / 3,
        /*hasTypicalRuns=*/false});
  // Splats say little of loops that are too long for the runs above.
  if (record.unfinished > 0)
    record.agreed = 0;
  test({quickRuns / 10, 1 << 24, unlimitedFuel, fullFuel / 4,
        /*hasTypicalRuns=*/true});
}

void Tester::testAt(const Shape &extents,
                    const std::map<size_t, APInt> &scalars) {
  Valuation valuation = generator.positive(extents);
  for (const auto &[input, bits] : scalars)
    valuation.inputs[input] =
        Tensor::splat(valuation.inputs[input].type, {}, bits);
  Budget left = budget(fullFuel / 8);
  if (Trial trial = judge.run(valuation, left); trial.outcome == Trial::Differs)
    note(valuation, trial);
}

void Tester::testLongLoops() {
  std::set<int64_t> counts{70};
  for (const Program *side : {&problem.before, &problem.after})
    for (int64_t landmark : side->landmarks)
      if (landmark > 0 && landmark < 1 << 22)
        counts.insert(landmark + 2);
  for (int64_t count : counts) {
    Valuation large = generator.uniform(count, 0);
    if (isOver() || llvm::any_of(large.inputs, [](const Tensor &input) {
          return input.numElements() > 1 << 22;
        }))
      return;
    // A bound that is an argument has to leave room for a stencil.
    std::map<size_t, APInt> bounds;
    for (auto [number, input] : llvm::enumerate(large.inputs))
      if (input.shape.empty() && input.type.isInteger() &&
          input.type.width >= 32)
        bounds[number] = input.type.encodeInteger(count - 1);
    testAt(large.extents, bounds);
  }
}

void Tester::testFully() {
  // They are few, and the random runs may use up the time.
  if (!problem.graph.inputs().empty())
    testLandmarks();
  test({1000, 1 << 27, unlimitedFuel, fullFuel, /*hasTypicalRuns=*/true});
  if (record.suspect)
    pursue(*record.suspect);
  if (problem.graph.inputs().empty())
    return;
  if (hasOp(problem.roots(), Op::Fold)) {
    probe(quickRuns / 4, [&](size_t) { return generator.extremes(); });
    std::vector<Generator::Spot> spots = generator.spots();
    probe(2 * spots.size(), [&](size_t run) {
      return generator.oneHot(spots[run / 2], run % 2 != 0);
    });
  }
  // A long sum rounds by more than one of its terms on most other inputs.
  if (llvm::any_of(problem.before.outputs(), [](Array output) {
        return output.values->isNondeterministic;
      }))
    probe(5 * quickRuns, [&](size_t) { return generator.exact(); });
  probe(5 * quickRuns, [&](size_t) { return generator.related(); });
}

void Tester::replay(const Valuation &valuation, const Difference &place) {
  Budget left = budget(fullFuel);
  Trial trial = judge.runAt(valuation, left, place);
  if (trial.outcome != Trial::Differs) {
    left = budget(quickFuel);
    trial = judge.run(valuation, left);
  }
  note(valuation, trial);
}

bool Tester::tryWitness(const Valuation &valuation) {
  return tryWitness(valuation, fullFuel);
}

bool Tester::tryWitness(const Valuation &valuation, uint64_t fuel) {
  Budget left = budget(fuel);
  Trial trial = judge.runBefore(valuation, left);
  if (trial.outcome != Trial::Agrees)
    note(valuation, trial);
  else
    generator.remember(valuation);
  return record.hasWitness |= trial.outcome == Trial::Agrees;
}

bool Tester::findWitness() {
  record.isVacuous |=
      problem.before.outputs().empty() && problem.before.events.empty();
  auto isOpen = [&] { return !record.hasWitness && !record.isVacuous; };
  for (int64_t number : {1, 0})
    if (isOpen())
      tryWitness(generator.uniform(1, number));
  for (unsigned run = 0; run < quickRuns && isOpen() && !deadline.hasPassed() &&
                         (record.unfinished < 3 || problem.hasLoops());
       ++run)
    tryWitness(generator.next(/*maxElements=*/256),
               problem.hasLoops() ? quickFuel / 10 : fullFuel);
  return record.hasWitness;
}

bool Tester::findLongWitness() {
  return tryWitness(generator.uniform(1, 1), unlimitedFuel);
}

Counterexample Tester::shrunk() {
  Budget left{fullFuel, bytes, deadline.share(0.5)};
  Counterexample small =
      shrink(problem.graph, judge, *record.counterexample, left);
  Budget rest{fullFuel, bytes, deadline.share(0.25)};
  small.picture = judge.draw(small.valuation, rest, small.difference);
  return small;
}
