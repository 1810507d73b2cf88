#include "oracles/Overlaps.h"
#include "oracles/Pins.h"
#include "oracles/Termination.h"

using namespace isomer;

/// No loop has a summary in one flat buffer, so each test unrolls it anew.
static constexpr int64_t maxTrips = 300'000;
static constexpr size_t numLayouts = 19, numPlainLayouts = 3;
static constexpr double proofShare = 0.1;

static bool isProvedUnder(Overlap model, Instantiate instantiate,
                          LadderOptions options) {
  options.solverShare = proofShare;
  bool isScalable = false;
  auto decideAt = [&](int64_t vscale) -> Decision {
    Setting setting;
    setting.vscale = vscale;
    setting.overlap = model;
    setting.fuel = maxTrips;
    setting.deadline = options.deadline.share(proofShare);
    std::shared_ptr<Instance> instance = instantiate(setting);
    isScalable |= instance->isScalable;
    bool holds = !instance->failure && tripBounds(*instance).empty() &&
                 Ladder(instance->problem, options).isProved();
    return {holds ? Verdict::Proved : Verdict::Unsupported};
  };
  return acrossLengths(decideAt, isScalable).verdict == Verdict::Proved;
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
static void place(Pins::Values &pins, ArrayRef<std::string> places,
                  int64_t length, size_t attempt, std::mt19937_64 &random) {
  int64_t count = std::ssize(places);
  for (auto [i, name] : llvm::enumerate(places)) {
    auto number = static_cast<int64_t>(i);
    int64_t together[] = {count - number, number, 0};
    pins[name] =
        attempt < numPlainLayouts ? together[attempt] : (number + 2) * length;
  }
  if (attempt < numPlainLayouts)
    return;
  size_t first = attempt % count;
  size_t second =
      (first + 1 + random() % std::max<int64_t>(count - 1, 1)) % count;
  uint64_t shifts[] = {0, 1, 1 + random() % 8, random() % length};
  pins[places[first]] = 0;
  pins[places[second]] =
      static_cast<int64_t>(shifts[attempt / count % std::size(shifts)]);
}

/// `different`, or the number of runs that agreed, or why there were none.
static Decision testLayouts(Instantiate instantiate,
                            const LadderOptions &options) {
  Setting setting;
  setting.overlap = Overlap::Flat;
  setting.deadline = options.deadline;
  setting.fuel = 0;
  std::shared_ptr<Instance> instance = instantiate(setting);
  SmallVector<std::string> places;
  for (const Variable &variable : instance->variables)
    if (variable.isPlace) {
      places.push_back(variable.name);
      setting.pins[variable.name] = 0;
    }
  setting.fuel = maxTrips;
  setting.reach = 2;
  instance = instantiate(setting);
  if (instance->failure)
    return failureOf(*instance);
  for (const Program *side : {&instance->before, &instance->after})
    if (!side->opaque.empty())
      return {Verdict::Unsupported, side->opaque.front()};

  std::vector<Pins::Values> counts(1);
  if (Pins pins(*instance); !pins.empty())
    counts = pins.all(options.seed);
  int64_t length = lengthOf(*instance);
  std::mt19937_64 random(options.seed);
  Deadline enough = options.deadline.share(0.3);
  Decision all{Verdict::Tested, "", "interpreter"};
  setting.reach = Setting().reach;
  for (size_t attempt = 0; attempt < numLayouts * (counts.size() > 1 ? 3 : 1);
       ++attempt) {
    bool isNeeded = attempt < numPlainLayouts;
    if (!isNeeded && enough.hasPassed())
      break;
    // The longer half, since an order shows only among several trips.
    setting.pins =
        counts[counts.size() - 1 - random() % ((counts.size() + 1) / 2)];
    if (!places.empty())
      place(setting.pins, places, length, attempt, random);
    instance = instantiate(setting);
    if (instance->failure && isNeeded)
      return failureOf(*instance);
    if (instance->failure)
      continue;
    Tester tester(instance->problem, options.deadline, options.memoryMiB,
                  options.seed + attempt);
    tester.testSparingly();
    const Findings &findings = tester.findings;
    if (findings.counterexample)
      return {Verdict::Different, "", "interpreter", 0,
              tester.shrunk(),    {}, instance};
    // BEFORE may be undefined in this layout.
    if (isNeeded && findings.agreed == 0 && !findings.violated &&
        findings.empty == 0)
      return {Verdict::Unknown, "no run was conclusive in time", "interpreter"};
    all.runs += findings.agreed;
  }
  return all;
}

Decision isomer::decideOverlap(Instantiate instantiate,
                               const LadderOptions &options) {
  for (Overlap model : {Overlap::Harmless, Overlap::InOrder})
    if (isProvedUnder(model, instantiate, options))
      return {Verdict::Proved};
  Decision tests = testLayouts(instantiate, options);
  if (tests.verdict == Verdict::Different)
    return tests;

  auto flatten = [&](Setting setting) {
    setting.overlap = Overlap::Flat;
    setting.fuel = std::min(setting.fuel, maxTrips);
    return instantiate(setting);
  };
  LadderOptions brief = options;
  brief.deadline = options.deadline.share(proofShare);
  Decision decision = survey(flatten, brief);
  if (decision.verdict == Verdict::Proved ||
      decision.verdict == Verdict::Different)
    return decision;
  if (tests.verdict != Verdict::Tested)
    return tests;
  return {Verdict::Bounded, "",
          "interpreter",    tests.runs + decision.runs,
          std::nullopt,     {{overlapBound.str(), 0, 0}}};
}
