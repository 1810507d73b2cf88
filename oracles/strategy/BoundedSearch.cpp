#include "oracles/strategy/BoundedSearch.h"
#include "oracles/strategy/CoreDump.h"
#include "oracles/strategy/KeptLoops.h"
#include "oracles/strategy/Termination.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// Tests also unroll this far, for loops that the data keeps going.
static constexpr int64_t longUnrollBounds[] = {40, 300};

/// The trips that are unrolled before loops are taken as loops.
static constexpr int64_t briefFuel = 12'000;

Decision BoundedSearch::run() {
  using S = BoundedSearch;
  // The few runs at landmarks come before the many small sizes use up the time.
  // Without bounds they come last, and cover what the other tests kept small.
  // clang-format off
  static constexpr Step<S> steps[] = {
    // Name              Applies if           Budget  Does
    {"induction",        &S::hasLongLoops,    {0.4},  &S::useInduction},
    {"run-loops",        &S::needsLongRuns,   {0.6},  &S::runLoops},
    {"translate",        nullptr,             {},     &S::translate},
    {"all-inputs",       nullptr,             {},     &S::settleAllInputs},
    {"reverse-schedule", &S::hasOpenSchedule, {},     &S::reverseSchedule},
    {"confirm-proof",    &S::isProved,        {},     &S::confirmProof},
    {"induction",        &S::mayNeedInduction,{0.3},  &S::useInduction},
    {"give-up",          &S::needsProof,      {},     &S::giveUp},
    {"find-hang",        &S::hasBounds,       {},     &S::findHang},
    {"probe-loops",      &S::hasBounds,       {0.2},  &S::probeLoops},
    {"test-landmarks",   &S::hasBounds,       {0.25}, &S::testLandmarks},
    {"few-small-sizes",  &S::needsSmallSizes, {0.7},  &S::proveFewestSizes},
    {"all-small-sizes",  &S::needsSmallSizes, {0.7},  &S::proveAllSizes},
    {"test-larger",      &S::hasBoundedSizes, {0.25}, &S::testLargerSizes},
    {"unroll-further",   &S::hasBounds,       {0.25}, &S::unrollFurther},
    {"test-all-inputs",  &S::needsTests,      {},     &S::testAllInputs},
    {"test-landmarks",   &S::hasOpenSizes,    {0.25}, &S::testLandmarks}};
  // clang-format on
  TranslationConfig brief = config;
  brief.fuel = briefFuel;
  general = instantiate(brief);
  isLong = general->isOutOfFuel ||
           (!general->failure && !tripBounds(*general).empty());
  std::optional<Decision> decision = runSteps(*this, steps, options);
  if (!decision)
    decision = bounded ? *bounded : withOtherRuns(settled);
  if (!ranLoops || !general->isOutOfFuel)
    return *decision;
  hasWitness = true;
  return *ranLoops;
}

std::shared_ptr<Instance> BoundedSearch::withKeptLoops() {
  TranslationConfig own = config;
  own.keepsLoops = true;
  own.fuel = briefFuel;
  if (kept)
    return kept;
  kept = instantiate(own);
  if (!kept->failure)
    dumpCore(*kept, options.within("with its loops"));
  return kept;
}

StepOutcome BoundedSearch::useInduction(const StrategyOptions &step) {
  return decideByInduction(withKeptLoops(), step, hasWitness);
}

StepOutcome BoundedSearch::probeLoops(const StrategyOptions &step) {
  return probeKeptLoops(withKeptLoops(), step);
}

StepOutcome BoundedSearch::giveUp(const StrategyOptions &) {
  return Decision{Verdict::Unknown, "there is no proof for all inputs"};
}

StepOutcome BoundedSearch::runLoops(const StrategyOptions &step) {
  StepOutcome outcome = runKeptLoops(withKeptLoops(), step);
  if (!outcome.decision || outcome.decision->verdict == Verdict::Different)
    return outcome;
  ranLoops = outcome.decision;
  return std::to_string(ranLoops->runs) + " runs agreed";
}

StepOutcome BoundedSearch::translate(const StrategyOptions &) {
  config.deadline = options.deadline.share(0.75);
  if (isLong)
    general = chooseUnrollBound();
  if (general->failure) {
    options.trace("it cannot be translated: " + *general->failure);
    return failureOf(*general);
  }
  dumpCore(*general, options);
  bounds = tripBounds(*general);
  ranges.emplace(*general);

  // The other scenarios need their share of the time, and so do longer vectors.
  if (general->dependsOnOverlap || general->dependsOnKeeping ||
      general->dependsOnExit)
    options.deadline = options.deadline.share(0.7);
  if (general->isScalable)
    options.deadline = options.deadline.share(std::min(
        1.0, 1.5 / static_cast<double>(std::end(allVscales) -
                                       llvm::find(allVscales, config.vscale))));
  return hasBounds() ? "some loops are unrolled to a bound"
                     : "it has no bounds";
}

std::shared_ptr<Instance> BoundedSearch::unrolledTo(int64_t unrollBound) {
  TranslationConfig own = config;
  own.unrollBound = unrollBound;
  return instantiate(own);
}

/// The instance for all inputs, whose bounds, if any, go past two tiles.
std::shared_ptr<Instance> BoundedSearch::chooseUnrollBound() {
  std::shared_ptr<Instance> general = instantiate(config);
  if (general->isOutOfFuel && general->hasGuessedTrips)
    general = unrolledTo(2);
  if (general->failure || tripBounds(*general).empty())
    return general;
  int64_t tile = largestTile(*general);
  for (int64_t unrollBound : {2 * tile + 1, tile + 1}) {
    if (unrollBound <= general->config.unrollBound)
      return general;
    if (std::shared_ptr<Instance> further = unrolledTo(unrollBound);
        !further->failure)
      return further;
  }
  unrollsPastTile = false;
  return general;
}

StepOutcome BoundedSearch::settleAllInputs(const StrategyOptions &step) {
  StrategyOptions own = step;
  if (canConcretize())
    own.solverShare = hasBounds() ? 0.1 : 0.2;
  settled =
      strategy.emplace(general->problem, own).settle().value_or(Decision());
  settled.instance = general;
  if (settled.verdict == Verdict::Different ||
      (!hasBounds() && settled.verdict == Verdict::Vacuous))
    return settled;
  return settled.verdict == Verdict::Proved
             ? "there is a proof, which needs an input to hold for"
             : "there is no proof and no counterexample";
}

StepOutcome BoundedSearch::confirmProof(const StrategyOptions &step) {
  hasWitness = hasWitness || strategy->findWitness();
  if (!hasBounds()) {
    if (!hasWitness)
      unwitnessed = strategy->undecided();
    return unwitnessed && unwitnessed->verdict == Verdict::Vacuous
               ? *unwitnessed
               : settled;
  }
  if (!hasWitness)
    return "no input was found on which BEFORE is defined";
  if (endsWithinBounds(*general, step))
    return settled;
  bounded = {.verdict = Verdict::Bounded,
             .oracle = settled.oracle,
             .bounds = bounds,
             .proof = settled.proof};
  return "a loop may go on past its bound";
}

/// Gives a counterexample or nothing.
std::optional<Decision>
BoundedSearch::testOnly(const std::shared_ptr<Instance> &instance) {
  if (instance->failure)
    return std::nullopt;
  Decision decision = testBriefly(instance->problem, options);
  decision.instance = instance;
  runs += decision.runs;
  return decision.verdict == Verdict::Different ? std::optional(decision)
                                                : std::nullopt;
}

StepOutcome BoundedSearch::reverseSchedule(const StrategyOptions &) {
  TranslationConfig reversed = general->config;
  reversed.reversesAfter = true;
  return {testOnly(instantiate(reversed)), "no run differed"};
}

StepOutcome BoundedSearch::testEach(ArrayRef<Concretization::Values> all,
                                    const StrategyOptions &step) {
  TranslationConfig concrete = config;
  concrete.deadline = step.deadline;
  concrete.fuel /= 20;
  for (const Concretization::Values &values : all) {
    concrete.fixedInputs = values;
    if (concrete.deadline.hasPassed())
      break;
    if (std::optional<Decision> different = testOnly(instantiate(concrete)))
      return *different;
  }
  return "no run differed";
}

StepOutcome BoundedSearch::testLandmarks(const StrategyOptions &step) {
  return testEach(ranges->pastLandmarks(settled.largestExtent.value_or(0)),
                  step);
}

/// A bounded proof says nothing of what a few larger runs may show.
StepOutcome BoundedSearch::testLargerSizes(const StrategyOptions &step) {
  return testEach(ranges->beyond(step.seed), step);
}

static bool isNeverDefined(const Program &program) {
  return llvm::any_of(program.requirements, [](const Requirement &r) {
    return r.guard->isTrue() && r.holds->rank == 0 && r.maxTrips == 0 &&
           r.holds->op == Op::Tabulate && r.holds->operands[0]->isFalse();
  });
}

static std::string describe(const Concretization::Values &values) {
  SmallVector<std::string> parts;
  for (const auto &[name, value] : values)
    parts.push_back(name + " = " + std::to_string(value));
  return llvm::join(parts, ", ");
}

/// AFTER's bound would leave out the very inputs on which it never ends.
StepOutcome BoundedSearch::findHang(const StrategyOptions &) {
  TranslationConfig concrete = config;
  concrete.fuel /= 20;
  for (const Concretization::Values &values : ranges->smallest()) {
    concrete.fixedInputs = values;
    std::shared_ptr<Instance> instance = instantiate(concrete);
    if (instance->isOutOfFuel && instance->hasBefore &&
        !instance->hasGuessedTrips && !isNeverDefined(instance->before))
      return Decision{Verdict::Unknown,
                      "AFTER runs out of fuel, and BEFORE does not, with " +
                          ::describe(values)};
  }
  return "there was none";
}

/// Sets `bounded`, if each combination is proved.
StepOutcome BoundedSearch::enumerate(const Concretization &sizes,
                                     bool testsTheRest,
                                     const StrategyOptions &step) {
  Decision all{.verdict = Verdict::Bounded,
               .oracle = "normalizer",
               .bounds = sizes.bounds()};
  bool isWitnessed = hasWitness;
  std::string obstacle = sizes.isComplete() ? "" : "there are too many sizes";
  TranslationConfig concrete = config;
  concrete.deadline = step.deadline;
  for (const Concretization::Values &values : sizes.all(step.seed)) {
    if (step.deadline.hasPassed() || (!obstacle.empty() && !testsTheRest))
      return obstacle.empty() ? "it got to " + ::describe(values) : obstacle;
    concrete.fixedInputs = values;
    std::shared_ptr<Instance> instance = instantiate(concrete);
    if (!obstacle.empty()) {
      if (std::optional<Decision> different = testOnly(instance))
        return *different;
      continue;
    }
    if (instance->failure)
      obstacle = *instance->failure;
    if (instance->failure || isNeverDefined(instance->before))
      continue;

    StrategyOptions own = step.within(::describe(values));
    own.solverShare = 0.25;
    Strategy one(instance->problem, own);
    Decision decision =
        one.settle(Strategy::SmallAndLikelyRight).value_or(Decision());
    decision.instance = instance;
    if (decision.verdict == Verdict::Different)
      return decision;
    if (decision.proof) {
      all.proof = decision.proof;
      isWitnessed = isWitnessed || one.findWitness();
    } else if (decision.verdict != Verdict::Vacuous) {
      obstacle = "there is no proof with " + ::describe(values);
    }
    for (const Bound &bound : tripBounds(*instance))
      addBound(all.bounds, bound);
    if (decision.oracle == "smt")
      all.oracle = decision.oracle;
  }
  if (!obstacle.empty())
    return obstacle;
  if (!isWitnessed || !all.proof)
    return "no input was found on which BEFORE is defined";
  hasWitness = true;
  bounded = all;
  return isomer::describe(all.bounds);
}

StepOutcome BoundedSearch::proveFewestSizes(const StrategyOptions &step) {
  Concretization fewer =
      ranges->reduced([&](const Concretization::Values &values) {
        TranslationConfig concrete = config;
        concrete.fixedInputs = values;
        std::shared_ptr<Instance> instance = instantiate(concrete);
        return !instance->failure && Concretization(*instance).empty();
      });
  if (fewer.size() == ranges->size() || !fewer.isComplete())
    return "no fewer sizes would do";
  return enumerate(fewer, /*testsTheRest=*/false, step);
}

StepOutcome BoundedSearch::proveAllSizes(const StrategyOptions &step) {
  return enumerate(*ranges, /*testsTheRest=*/true, step);
}

StepOutcome BoundedSearch::unrollFurther(const StrategyOptions &step) {
  TranslationConfig other = config;
  other.deadline = step.deadline;
  other.fuel /= 5;
  // Only the unrolling is held to the step's budget.
  StrategyOptions own = step;
  own.deadline = options.deadline;
  own.solverShare = 0.1;
  std::shared_ptr<Instance> longer;
  for (int64_t unrollBound : longUnrollBounds) {
    other.unrollBound = unrollBound;
    longer = instantiate(other);
    if (std::optional<Decision> different = testOnly(longer))
      return *different;
    if (longer->failure)
      return *longer->failure;
    bool isWorthAsking = bounded && unrollBound == longUnrollBounds[0];
    if (!tripBounds(*longer).empty() &&
        !(isWorthAsking && endsWithinBounds(*longer, own)))
      continue;
    // Every loop has come to its end, so a proof of this needs no bound.
    Strategy whole(longer->problem, own);
    std::optional<Proof> proof = whole.prove();
    if (!proof || !(hasWitness || whole.findWitness()))
      return "its loops end, but there is no proof";
    hasWitness = true;
    return Decision::proved(*proof);
  }
  return {findEndlessAfter(*longer, own), "no run differed"};
}

/// Without bounds, the general instance runs at any size.
StepOutcome BoundedSearch::testAllInputs(const StrategyOptions &) {
  settled = strategy->test();
  settled.instance = general;
  if (settled.verdict == Verdict::Different)
    return settled;
  return "so far it is " + nameOf(settled.verdict).str();
}

/// The verdict of the general instance's tests, with those of the others.
Decision BoundedSearch::withOtherRuns(Decision decision) {
  bool lacksInput = decision.verdict == Verdict::Vacuous && hasBounds();
  if (lacksInput)
    decision = {Verdict::Unknown,
                "no input was found on which BEFORE is defined before a loop "
                "runs out of fuel, at " +
                    llvm::utostr(bounds[0].max) + " of " + bounds[0].of};
  if (runs > 0 && (lacksInput || strategy->lacksInput()))
    decision = {Verdict::Tested, "its loops are too long to unroll for a proof",
                "interpreter"};
  if (decision.verdict == Verdict::Tested) {
    if (std::optional<std::string> behavior = strategy->findUnmodelled())
      return {Verdict::Unknown, *behavior, "normalizer"};
    decision.runs += runs;
    hasWitness = true;
  }
  hasWitness |= decision.verdict == Verdict::Proved;
  return decision;
}
