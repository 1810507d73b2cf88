#include "oracles/Survey.h"
#include "oracles/Pins.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

/// Tests also unroll this far, for loops that the data keeps going.
static constexpr int64_t longReaches[] = {40, 300};

static void addBound(std::vector<Bound> &bounds, const Bound &bound) {
  auto same =
      llvm::find_if(bounds, [&](const Bound &b) { return b.of == bound.of; });
  if (same == bounds.end())
    bounds.push_back(bound);
  else
    same->max = std::min(same->max, bound.max);
}

static std::vector<Bound> tripBounds(const Instance &instance) {
  std::vector<Bound> bounds;
  for (const Requirement &requirement : instance.before.requirements)
    if (requirement.maxTrips > 0)
      addBound(bounds, {"the trips of " + requirement.origin.describe(), 0,
                        requirement.maxTrips});
  return bounds;
}

static Decision failureOf(const Instance &instance) {
  return {instance.isOutOfFuel ? Verdict::Unknown : Verdict::Unsupported,
          instance.failure.value_or("")};
}

namespace {
/// Decides one vector length.
class Surveyor {
public:
  Surveyor(Instantiate instantiate, const LadderOptions &options,
           int64_t vscale, bool &hasWitness)
      : instantiate(instantiate), options(options), hasWitness(hasWitness) {
    setting.vscale = vscale;
    setting.deadline = options.deadline.share(0.75);
  }

  Decision run();

  bool isScalable = false;
  /// The verdict, if this proof stays without a witness.
  std::optional<Decision> unwitnessed;

private:
  std::shared_ptr<Instance> unrolledTo(int64_t reach);
  std::shared_ptr<Instance> chooseReach();
  std::optional<Decision> testOnly(const std::shared_ptr<Instance> &instance);
  bool endsWithinBounds(Instance &instance);
  std::optional<Decision> findEndlessAfter(Instance &instance);
  std::optional<Decision> enumerate(const Pins &pins, bool testsTheRest);
  std::optional<Decision> lookBeyond(const Instance &general, const Pins &pins);

  Instantiate instantiate;
  LadderOptions options;
  Setting setting;
  bool &hasWitness;
  /// Whether the unrolled loops go past a tile.
  bool reachesFar = true;
  /// The runs that agreed in other instances than the general one.
  unsigned runs = 0;
};
} // namespace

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

/// Whether the loops are shown to end within their bounds on every input.
bool Surveyor::endsWithinBounds(Instance &instance) {
  // What comes after a loop that was cut short cannot be assumed.
  Program given, wanted;
  for (Requirement requirement : instance.before.requirements) {
    bool isBound = requirement.maxTrips > 0;
    requirement.isAssumption &= !isBound;
    if (isBound || wanted.requirements.empty())
      (isBound ? wanted : given).requirements.push_back(std::move(requirement));
  }
  LadderOptions brief = options;
  brief.solverShare = 0.03;
  Problem problem{instance.graph, given, wanted, FloatPolicy::Exact};
  return Ladder(problem, brief).isProved();
}

/// A bound must not hide that AFTER goes on and on where BEFORE has no such
/// loop.
std::optional<Decision> Surveyor::findEndlessAfter(Instance &instance) {
  Program given, wanted;
  for (Requirement requirement : instance.after.requirements)
    if (requirement.maxTrips > 0) {
      requirement.isAssumption = false;
      wanted.requirements.push_back(requirement);
    }
  given = instance.before;
  given.requirements.resize(given.requirements.size() -
                            wanted.requirements.size());
  if (hasUnknownCount({instance.graph, given, given, FloatPolicy::Exact}))
    return std::nullopt;
  given.events.clear();
  given.traces.clear();
  given.results =
      wanted.results = {Scalar(instance.graph, instance.graph.boolean(true))};
  Problem problem{instance.graph, given, wanted, FloatPolicy::Exact};
  LadderOptions brief = options;
  brief.solverShare = 0.03;
  std::optional<Counterexample> found =
      Ladder(problem, brief).settle().value_or(Decision()).counterexample;
  if (!found)
    return std::nullopt;
  return Decision{Verdict::Unknown, "AFTER may never end, where BEFORE does: " +
                                        found->difference.reason};
}

/// A bounded proof says nothing of what a few larger runs may show.
std::optional<Decision> Surveyor::lookBeyond(const Instance &general,
                                             const Pins &pins) {
  if (tripBounds(general).empty())
    return std::nullopt;
  Setting other = setting;
  other.deadline = options.deadline.share(0.25);
  other.fuel /= 20;
  for (const Pins::Values &values :
       pins.empty() ? std::vector<Pins::Values>() : pins.beyond(options.seed)) {
    other.pins = values;
    if (std::optional<Decision> different = testOnly(instantiate(other)))
      return different;
  }
  other.pins.clear();
  other.fuel = setting.fuel / 5;
  for (int64_t reach : longReaches) {
    other.reach = reach;
    std::shared_ptr<Instance> longer = instantiate(other);
    if (std::optional<Decision> different = testOnly(longer))
      return different;
    if (longer->failure)
      break;
    if (!tripBounds(*longer).empty()) {
      if (reach == longReaches[std::size(longReaches) - 1])
        return findEndlessAfter(*longer);
      continue;
    }
    // Every loop has come to its end, so a proof of this needs no bound.
    LadderOptions brief = options;
    brief.solverShare = 0.1;
    Ladder ladder(longer->problem, brief);
    if (!ladder.isProved() ||
        !(hasWitness = hasWitness || ladder.findWitness()))
      break;
    return Decision{Verdict::Proved, "", "smt"};
  }
  return std::nullopt;
}

Decision Surveyor::run() {
  std::shared_ptr<Instance> general = chooseReach();
  isScalable = general->isScalable;
  if (general->failure)
    return failureOf(*general);
  if (isScalable)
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
  if (general->after.dependsOnSchedule && !general->before.dependsOnSchedule) {
    Setting reversed = general->setting;
    reversed.reversesAfter = true;
    if (std::optional<Decision> different = testOnly(instantiate(reversed)))
      return *different;
  }
  if (decision.verdict == Verdict::Proved && reachesFar) {
    hasWitness = hasWitness || ladder.findWitness();
    if (!bounds.empty() && hasWitness && endsWithinBounds(*general))
      return decision;
    if (bounds.empty() && !hasWitness)
      unwitnessed = ladder.undecided();
    if (bounds.empty())
      return unwitnessed && unwitnessed->verdict == Verdict::Vacuous
                 ? *unwitnessed
                 : decision;
  }

  std::optional<Decision> firm;
  if (decision.verdict == Verdict::Proved && reachesFar && hasWitness) {
    firm = {Verdict::Bounded, "", decision.oracle};
    firm->bounds = bounds;
  } else if (canPin) {
    Pins fewer = pins.reduced([&](const Pins::Values &values) {
      Setting pinned = setting;
      pinned.pins = values;
      std::shared_ptr<Instance> instance = instantiate(pinned);
      return !instance->failure && Pins(*instance).empty();
    });
    if (fewer.size() < pins.size() && fewer.isComplete())
      firm = enumerate(fewer, /*testsTheRest=*/false);
    if (!firm)
      firm = enumerate(pins, /*testsTheRest=*/true);
  }
  if (firm && firm->verdict == Verdict::Different)
    return *firm;
  if (std::optional<Decision> stronger = lookBeyond(*general, pins))
    return *stronger;
  if (firm && !bounds.empty())
    return *firm;

  // Without bounds, the general instance runs at any size.
  decision = ladder.test();
  decision.instance = general;
  if (decision.verdict == Verdict::Different)
    return decision;
  if (firm)
    return *firm;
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
    decision.runs += runs;
    hasWitness = true;
  }
  hasWitness |= decision.verdict == Verdict::Proved;
  return decision;
}

static std::string describe(ArrayRef<Bound> bounds) {
  return "it holds with " +
         llvm::join(llvm::map_range(bounds,
                                    [](const Bound &bound) {
                                      return llvm::formatv(
                                                 "{0} from {1} to {2}",
                                                 bound.of, bound.min, bound.max)
                                          .str();
                                    }),
                    ", and ");
}

/// The weaker of two verdicts that pass or are vacuous.
static Decision weaker(Decision a, const Decision &b) {
  if (a.verdict == Verdict::Vacuous || b.verdict == Verdict::Vacuous)
    return a.verdict == Verdict::Vacuous ? b : a;
  for (const Bound &bound : b.bounds)
    addBound(a.bounds, bound);
  a.runs += b.runs;
  if (b.verdict > a.verdict || (b.verdict == a.verdict && b.oracle == "smt")) {
    a.verdict = b.verdict;
    a.reason = b.reason;
    a.oracle = b.oracle;
  }
  return a;
}

Decision isomer::survey(Instantiate instantiate, const LadderOptions &options) {
  bool hasWitness = false, isScalable = false;
  std::optional<Decision> all, undecided, unwitnessed;
  for (int64_t vscale : allVscales) {
    Surveyor surveyor(instantiate, options, vscale, hasWitness);
    Decision decision = surveyor.run();
    isScalable |= surveyor.isScalable;
    if (!unwitnessed && decision.verdict == Verdict::Proved)
      unwitnessed = surveyor.unwitnessed;
    if (decision.verdict == Verdict::Different ||
        decision.verdict == Verdict::Unsupported)
      return decision;
    if (decision.verdict == Verdict::Unknown && isScalable)
      decision.reason += llvm::formatv(", at vscale {0}", vscale);
    if (decision.verdict != Verdict::Unknown)
      all = all ? weaker(*all, decision) : decision;
    else if (!undecided)
      undecided = decision;
    if (!isScalable)
      break;
  }
  if (undecided || !all)
    return undecided.value_or(Decision());
  if (unwitnessed && !hasWitness)
    return *unwitnessed;
  if (all->verdict == Verdict::Bounded)
    all->reason = describe(all->bounds);
  else
    all->bounds.clear();
  return *all;
}
