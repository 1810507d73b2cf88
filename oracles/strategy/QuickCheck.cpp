#include "oracles/strategy/QuickCheck.h"
#include "oracles/strategy/Termination.h"

using namespace isomer;

static constexpr int64_t maxTrips = 2000;

static Decision quickCheckAt(const std::shared_ptr<Instance> &instance,
                             const StrategyOptions &options, unsigned runs) {
  if (instance->failure)
    return failureOf(*instance);
  for (const Program *side : {&instance->before, &instance->after})
    if (!side->opaque.empty())
      return {Verdict::Unsupported, side->opaque.front()};
  Tester tester(instance->problem, options.deadline, options.memoryMiB,
                options.seed);
  tester.quickCheck(runs);
  Decision decision{Verdict::Unknown, "", "interpreter", tester.record.agreed};
  decision.instance = instance;
  if (tester.record.counterexample) {
    decision.verdict = Verdict::Different;
    decision.counterexample = tester.record.counterexample;
  } else if (decision.runs > 0) {
    decision.verdict = Verdict::Tested;
  }
  return decision;
}

static Decision quickCheckWith(TranslationConfig config,
                               Instantiate instantiate,
                               const StrategyOptions &options, unsigned runs) {
  config.fuel = maxTrips;
  config.deadline = options.deadline;
  std::shared_ptr<Instance> instance = instantiate(config);
  Decision decision = quickCheckAt(instance, options, runs);
  if (decision.verdict != Verdict::Tested)
    return decision;
  config.vscale = instance->isScalable ? 2 : 1;
  config.reversesAfter = instance->after.dependsOnSchedule;
  if (config.vscale == 1 && !config.reversesAfter)
    return decision;
  Decision other = quickCheckAt(instantiate(config), options, (runs + 1) / 2);
  return other.verdict == Verdict::Different ? other : decision;
}

Decision isomer::quickCheck(Instantiate instantiate,
                            const StrategyOptions &options, unsigned runs) {
  return quickCheckWith({}, instantiate, options, runs);
}

Decision isomer::compareOracles(Instantiate instantiate,
                                const StrategyOptions &options, unsigned runs,
                                bool provesAll) {
  TranslationConfig config;
  config.summarizes = false;
  Decision decision = quickCheckWith(config, instantiate, options, runs);
  bool isRefuted = decision.verdict == Verdict::Different;
  if (!isRefuted && !(provesAll && decision.verdict == Verdict::Tested))
    return decision;
  config = decision.instance->config;
  config.summarizes = true;
  std::shared_ptr<Instance> summarized = instantiate(config);
  std::optional<Proof> proof;
  if (!summarized->failure)
    proof = Strategy(summarized->problem, options).prove();
  if (!proof)
    return {Verdict::Tested, "the prover does not contradict the interpreter",
            "smt", 1};
  if (!isRefuted && tripBounds(*summarized).empty()) {
    decision.verdict = Verdict::Proved;
    decision.proof = proof;
  }
  return decision;
}
