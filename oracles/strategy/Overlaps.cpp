#include "oracles/strategy/Overlaps.h"
#include "oracles/strategy/Concretization.h"
#include "oracles/strategy/CoreDump.h"
#include "oracles/strategy/Termination.h"

using namespace isomer;

/// No loop has a summary in one flat buffer, so each test unrolls it anew.
static constexpr int64_t maxTrips = 300'000;
static constexpr size_t numLayouts = 19, numPlainLayouts = 3;
static constexpr double proofShare = 0.1;

static StepOutcome proveUnder(Overlap model, Instantiate instantiate,
                              StrategyOptions options) {
  options.solverShare = proofShare;
  bool isScalable = false;
  auto decideAt = [&](int64_t vscale) -> Decision {
    TranslationConfig config;
    config.vscale = vscale;
    config.overlap = model;
    config.fuel = maxTrips;
    config.deadline = options.deadline.share(proofShare);
    std::shared_ptr<Instance> instance = instantiate(config);
    isScalable |= instance->isScalable;
    if (instance->failure || !tripBounds(*instance).empty())
      return {Verdict::Unsupported,
              instance->failure.value_or("a loop has no summary")};
    dumpCore(*instance, options);
    std::optional<Proof> proof = Strategy(instance->problem, options).prove();
    return proof ? Decision{.verdict = Verdict::Proved, .proof = proof}
                 : Decision{Verdict::Unsupported, "there was no proof"};
  };
  Decision decision = acrossVscales(decideAt, isScalable);
  return decision.verdict == Verdict::Proved ? StepOutcome(decision)
                                             : decision.reason;
}

/// The length of the flat buffer, or a guess.
static int64_t lengthOf(const Instance &instance) {
  int64_t length = 256;
  for (const Input &input : instance.graph.inputs())
    if (input.array->rank == 1 && input.array->operands[0]->isConstant())
      length = std::max(length, input.array->operands[0]->value.getSExtValue());
  return length;
}

/// The first layouts put each memref one element after the next, or before it,
/// or all in one place. The rest overlap just two, which BEFORE more often
/// allows.
static void place(Concretization::Values &ranges, ArrayRef<std::string> places,
                  int64_t length, size_t attempt, std::mt19937_64 &random) {
  int64_t count = std::ssize(places);
  for (auto [i, name] : llvm::enumerate(places)) {
    auto number = static_cast<int64_t>(i);
    int64_t together[] = {count - number, number, 0};
    ranges[name] =
        attempt < numPlainLayouts ? together[attempt] : (number + 2) * length;
  }
  if (attempt < numPlainLayouts)
    return;
  size_t first = attempt % count;
  size_t second =
      (first + 1 + random() % std::max<int64_t>(count - 1, 1)) % count;
  uint64_t shifts[] = {0, 1, 1 + random() % 8, random() % length};
  ranges[places[first]] = 0;
  ranges[places[second]] =
      static_cast<int64_t>(shifts[attempt / count % std::size(shifts)]);
}

/// `different`, or the number of runs that agreed, or why there were none.
static Decision testLayouts(Instantiate instantiate,
                            const StrategyOptions &options) {
  TranslationConfig config;
  config.overlap = Overlap::Flat;
  config.deadline = options.deadline;
  config.fuel = 0;
  std::shared_ptr<Instance> instance = instantiate(config);
  SmallVector<std::string> places;
  for (const Variable &variable : instance->variables)
    if (variable.isPlace) {
      places.push_back(variable.name);
      config.fixedInputs[variable.name] = 0;
    }
  config.fuel = maxTrips;
  config.unrollBound = 2;
  instance = instantiate(config);
  if (instance->failure)
    return failureOf(*instance);
  for (const Program *side : {&instance->before, &instance->after})
    if (!side->opaque.empty())
      return {Verdict::Unsupported, side->opaque.front()};

  std::vector<Concretization::Values> counts(1);
  if (Concretization ranges(*instance); !ranges.empty())
    counts = ranges.all(options.seed);
  int64_t length = lengthOf(*instance);
  std::mt19937_64 random(options.seed);
  Deadline enough = options.deadline.share(0.3);
  Decision all{Verdict::Tested, "", "interpreter"};
  config.unrollBound = TranslationConfig().unrollBound;
  for (size_t attempt = 0; attempt < numLayouts * (counts.size() > 1 ? 3 : 1);
       ++attempt) {
    bool isNeeded = attempt < numPlainLayouts;
    if (!isNeeded && enough.hasPassed())
      break;
    // The longer half, since an order shows only among several trips.
    config.fixedInputs =
        counts[counts.size() - 1 - random() % ((counts.size() + 1) / 2)];
    if (!places.empty())
      place(config.fixedInputs, places, length, attempt, random);
    instance = instantiate(config);
    if (instance->failure && isNeeded)
      return failureOf(*instance);
    if (instance->failure)
      continue;
    Tester tester(instance->problem, options.deadline, options.memoryMiB,
                  options.seed + attempt);
    tester.testSparingly();
    const RunRecord &record = tester.record;
    if (record.counterexample)
      return {Verdict::Different, "", "interpreter", 0,
              tester.shrunk(),    {}, instance};
    // BEFORE may be undefined in this layout.
    if (isNeeded && record.agreed == 0 && !record.violated && record.empty == 0)
      return {Verdict::Unknown, "no run was conclusive in time", "interpreter"};
    all.runs += record.agreed;
  }
  return all;
}

namespace {
struct OverlapSteps {
  StepOutcome proveHarmless(const StrategyOptions &step) {
    return proveUnder(Overlap::Harmless, instantiate, step);
  }
  StepOutcome proveInOrder(const StrategyOptions &step) {
    return proveUnder(Overlap::InOrder, instantiate, step);
  }
  StepOutcome test(const StrategyOptions &step) {
    tests = testLayouts(instantiate, step);
    if (tests.verdict == Verdict::Different)
      return tests;
    return tests.verdict == Verdict::Tested
               ? std::to_string(tests.runs) + " runs agreed"
               : tests.reason;
  }
  StepOutcome decideFlat(const StrategyOptions &step) {
    auto flatten = [&](TranslationConfig config) {
      config.overlap = Overlap::Flat;
      config.fuel = std::min(config.fuel, maxTrips);
      return instantiate(config);
    };
    Decision decision = decideForAllVscales(flatten, step);
    if (decision.verdict == Verdict::Proved ||
        decision.verdict == Verdict::Different)
      return decision;
    tests.runs += tests.verdict == Verdict::Tested ? decision.runs : 0;
    return "it is only " + nameOf(decision.verdict).str();
  }

  Instantiate instantiate;
  Decision tests = {};
};
} // namespace

Decision isomer::decideOverlap(Instantiate instantiate,
                               const StrategyOptions &options) {
  using S = OverlapSteps;
  // clang-format off
  static constexpr Step<S> steps[] = {
    // Name          Applies  Budget        Does
    {"harmless",     nullptr, {},           &S::proveHarmless},
    {"same-order",   nullptr, {},           &S::proveInOrder},
    {"test-layouts", nullptr, {},           &S::test},
    {"one-buffer",   nullptr, {proofShare}, &S::decideFlat}};
  // clang-format on
  OverlapSteps state{instantiate};
  if (std::optional<Decision> decision = runSteps(state, steps, options))
    return *decision;
  if (state.tests.verdict != Verdict::Tested)
    return state.tests;
  return {.verdict = Verdict::Bounded,
          .oracle = "interpreter",
          .runs = state.tests.runs,
          .bounds = {{overlapBound.str(), 0, 0}}};
}
