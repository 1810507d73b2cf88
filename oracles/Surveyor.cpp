#include "oracles/Surveyor.h"
#include "oracles/Termination.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// Tests also unroll this far, for loops that the data keeps going.
static constexpr int64_t longReaches[] = {40, 300};

std::shared_ptr<Instance> Surveyor::unrolledTo(int64_t reach) {
  Setting own = setting;
  own.reach = reach;
  return instantiate(own);
}

/// The instance for all inputs, whose bounds, if any, go past two tiles.
std::shared_ptr<Instance> Surveyor::chooseReach() {
  std::shared_ptr<Instance> general = instantiate(setting);
  if (general->isOutOfFuel && general->hasGuessedTrips)
    general = unrolledTo(2);
  if (general->failure || tripBounds(*general).empty())
    return general;
  int64_t tile = largestTile(*general);
  for (int64_t reach : {2 * tile + 1, tile + 1}) {
    if (reach <= general->setting.reach)
      return general;
    if (std::shared_ptr<Instance> further = unrolledTo(reach);
        !further->failure)
      return further;
  }
  reachesFar = false;
  return general;
}

/// Gives a counterexample or nothing.
std::optional<Decision>
Surveyor::testOnly(const std::shared_ptr<Instance> &instance) {
  if (instance->failure)
    return std::nullopt;
  Decision decision = testBriefly(instance->problem, options);
  decision.instance = instance;
  runs += decision.runs;
  return decision.verdict == Verdict::Different ? std::optional(decision)
                                                : std::nullopt;
}

static bool isNeverDefined(const Program &program) {
  return llvm::any_of(program.requirements, [](const Requirement &r) {
    return r.guard->isTrue() && r.holds->rank == 0 && r.maxTrips == 0 &&
           r.holds->op == Op::Tabulate && r.holds->operands[0]->isFalse();
  });
}

std::optional<Decision> Surveyor::enumerate(const Pins &pins,
                                            bool testsTheRest) {
  Decision bounded{Verdict::Bounded, "", "normalizer"};
  bounded.bounds = pins.bounds();
  bool holds = pins.isComplete(), isWitnessed = hasWitness;
  LadderOptions brief = options;
  brief.deadline = options.deadline.share(0.7);
  brief.solverShare = 0.25;
  Setting pinned = setting;
  pinned.deadline = brief.deadline;
  for (const Pins::Values &values : pins.all(options.seed)) {
    if (brief.deadline.hasPassed() || (!holds && !testsTheRest))
      return std::nullopt;
    pinned.pins = values;
    if (!holds) {
      if (std::optional<Decision> different = testOnly(instantiate(pinned)))
        return different;
      continue;
    }
    std::shared_ptr<Instance> instance = instantiate(pinned);
    holds = !instance->failure;
    if (!holds || isNeverDefined(instance->before))
      continue;
    Ladder ladder(instance->problem, brief);
    Decision decision =
        ladder.settle(/*unrollsFirst=*/true).value_or(Decision());
    decision.instance = instance;
    if (decision.verdict == Verdict::Different)
      return decision;
    std::vector<Bound> own = tripBounds(*instance);
    holds = decision.verdict == Verdict::Proved ||
            decision.verdict == Verdict::Vacuous;
    isWitnessed = isWitnessed ||
                  (decision.verdict == Verdict::Proved && ladder.findWitness());
    for (const Bound &bound : own)
      addBound(bounded.bounds, bound);
    if (decision.oracle == "smt")
      bounded.oracle = decision.oracle;
  }
  if (!holds || !isWitnessed)
    return std::nullopt;
  hasWitness = true;
  return bounded;
}

/// AFTER's bound would leave out the very inputs on which it never ends.
std::optional<Decision> Surveyor::findHang(const Pins &pins) {
  Setting pinned = setting;
  pinned.fuel /= 20;
  for (const Pins::Values &values : pins.smallest()) {
    pinned.pins = values;
    std::shared_ptr<Instance> instance = instantiate(pinned);
    if (!instance->isOutOfFuel || !instance->hasBefore ||
        instance->hasGuessedTrips || isNeverDefined(instance->before))
      continue;
    std::string reason = "AFTER runs out of fuel, and BEFORE does not, with";
    for (const auto &[name, value] : values)
      reason += " " + name + " = " + std::to_string(value) + ",";
    reason.pop_back();
    return Decision{Verdict::Unknown, reason};
  }
  return std::nullopt;
}

/// Gives a counterexample or nothing.
std::optional<Decision> Surveyor::testEach(ArrayRef<Pins::Values> all) {
  Setting pinned = setting;
  pinned.deadline = options.deadline.share(0.25);
  pinned.fuel /= 20;
  for (const Pins::Values &values : all) {
    pinned.pins = values;
    if (pinned.deadline.hasPassed())
      break;
    if (std::optional<Decision> different = testOnly(instantiate(pinned)))
      return different;
  }
  return std::nullopt;
}

/// A bounded proof says nothing of what a few larger runs may show.
std::optional<Decision> Surveyor::lookBeyond(const Pins &pins) {
  std::optional<Decision> firm;
  if (!pins.empty())
    firm = testEach(pins.beyond(options.seed));
  return firm ? firm : unrollFurther();
}

std::optional<Decision> Surveyor::unrollFurther() {
  Setting other = setting;
  other.deadline = options.deadline.share(0.25);
  other.fuel /= 5;
  for (int64_t reach : longReaches) {
    other.reach = reach;
    std::shared_ptr<Instance> longer = instantiate(other);
    if (std::optional<Decision> different = testOnly(longer))
      return different;
    if (longer->failure)
      break;
    if (!tripBounds(*longer).empty()) {
      if (reach == longReaches[std::size(longReaches) - 1])
        return findEndlessAfter(*longer, options);
      continue;
    }
    // Every loop has come to its end, so a proof of this needs no bound.
    LadderOptions brief = options;
    brief.solverShare = 0.1;
    Ladder ladder(longer->problem, brief);
    if (!ladder.isProved() || !(hasWitness || ladder.findWitness()))
      break;
    hasWitness = true;
    return Decision{Verdict::Proved, "", "smt"};
  }
  return std::nullopt;
}

std::optional<Decision> Surveyor::enumerateFewest(const Pins &pins) {
  std::optional<Decision> firm;
  Pins fewer = pins.reduced([&](const Pins::Values &values) {
    Setting pinned = setting;
    pinned.pins = values;
    std::shared_ptr<Instance> instance = instantiate(pinned);
    return !instance->failure && Pins(*instance).empty();
  });
  if (fewer.size() < pins.size() && fewer.isComplete())
    firm = enumerate(fewer, /*testsTheRest=*/false);
  return firm ? firm : enumerate(pins, /*testsTheRest=*/true);
}

/// The verdict of the general instance's tests, with those of the others.
Decision Surveyor::withOtherRuns(Decision decision, Ladder &ladder,
                                 ArrayRef<Bound> bounds) {
  bool lacksInput = decision.verdict == Verdict::Vacuous && !bounds.empty();
  if (lacksInput)
    decision = {Verdict::Unknown,
                "no input was found on which BEFORE is defined before a loop "
                "runs out of fuel, at " +
                    llvm::utostr(bounds[0].max) + " of " + bounds[0].of};
  if (runs > 0 && (lacksInput || ladder.lacksInput()))
    decision = {Verdict::Tested, "its loops are too long to unroll for a proof",
                "interpreter"};
  if (decision.verdict == Verdict::Tested) {
    if (std::optional<std::string> liberty = ladder.findLiberty())
      return {Verdict::Unknown, *liberty, "normalizer"};
    decision.runs += runs;
    hasWitness = true;
  }
  hasWitness |= decision.verdict == Verdict::Proved;
  return decision;
}

Decision Surveyor::run() {
  std::shared_ptr<Instance> general = chooseReach();
  if (general->failure)
    return failureOf(*general);
  // The other scenarios need their share of the time, and so do longer vectors.
  if (general->dependsOnOverlap || general->dependsOnKeeping ||
      general->dependsOnExit)
    options.deadline = options.deadline.share(0.7);
  if (general->isScalable)
    options.deadline = options.deadline.share(std::min(
        1.0,
        1.5 / static_cast<double>(std::end(allVscales) -
                                  llvm::find(allVscales, setting.vscale))));
  std::vector<Bound> bounds = tripBounds(*general);
  Pins pins(*general);
  bool canPin = general->problem.hasLoops() && !pins.empty();

  LadderOptions own = options;
  if (canPin)
    own.solverShare = bounds.empty() ? 0.2 : 0.1;
  Ladder ladder(general->problem, own);
  Decision decision = ladder.settle().value_or(Decision());
  decision.instance = general;
  if (decision.verdict == Verdict::Different ||
      (bounds.empty() && decision.verdict == Verdict::Vacuous))
    return decision;
  if (general->after.dependsOnSchedule && decision.verdict != Verdict::Proved) {
    Setting reversed = general->setting;
    reversed.reversesAfter = true;
    if (std::optional<Decision> different = testOnly(instantiate(reversed)))
      return *different;
  }
  if (decision.verdict == Verdict::Proved && reachesFar) {
    hasWitness = hasWitness || ladder.findWitness();
    if (!bounds.empty() && hasWitness && endsWithinBounds(*general, options))
      return decision;
    if (bounds.empty() && !hasWitness)
      unwitnessed = ladder.undecided();
    if (bounds.empty())
      return unwitnessed && unwitnessed->verdict == Verdict::Vacuous
                 ? *unwitnessed
                 : decision;
  }

  if (std::optional<Decision> hang =
          bounds.empty() ? std::nullopt : findHang(pins))
    return *hang;
  // These few runs must not wait until the many below have used up the time.
  if (std::optional<Decision> different =
          bounds.empty() ? std::nullopt : testEach(pins.pastLandmarks()))
    return *different;

  std::optional<Decision> firm;
  if (decision.verdict == Verdict::Proved && reachesFar && hasWitness) {
    firm = {Verdict::Bounded, "", decision.oracle};
    firm->bounds = bounds;
  } else if (canPin) {
    firm = enumerateFewest(pins);
  }
  if (firm && firm->verdict == Verdict::Different)
    return *firm;
  if (std::optional<Decision> stronger =
          bounds.empty() ? std::nullopt : lookBeyond(pins))
    return *stronger;
  if (firm && !bounds.empty())
    return *firm;

  // Without bounds, the general instance runs at any size.
  decision = ladder.test();
  decision.instance = general;
  if (decision.verdict == Verdict::Different)
    return decision;
  // Its tests keep a count small if that is an argument, or costs them much.
  if (std::optional<Decision> different =
          bounds.empty() && canPin
              ? testEach(pins.pastLandmarks(decision.largestExtent.value_or(0)))
              : std::nullopt)
    return *different;
  return firm ? *firm : withOtherRuns(decision, ladder, bounds);
}
