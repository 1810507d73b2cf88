#include "oracles/Glance.h"
#include "oracles/Termination.h"

using namespace isomer;

static constexpr int64_t maxTrips = 2000;

static Decision glanceAt(const std::shared_ptr<Instance> &instance,
                         const LadderOptions &options, unsigned runs) {
  if (instance->failure)
    return failureOf(*instance);
  for (const Program *side : {&instance->before, &instance->after})
    if (!side->opaque.empty())
      return {Verdict::Unsupported, side->opaque.front()};
  Tester tester(instance->problem, options.deadline, options.memoryMiB,
                options.seed);
  tester.glance(runs);
  Decision decision{Verdict::Unknown, "", "interpreter",
                    tester.findings.agreed};
  decision.instance = instance;
  if (tester.findings.counterexample) {
    decision.verdict = Verdict::Different;
    decision.counterexample = tester.findings.counterexample;
  } else if (decision.runs > 0) {
    decision.verdict = Verdict::Tested;
  }
  return decision;
}

static Decision glanceWith(Setting setting, Instantiate instantiate,
                           const LadderOptions &options, unsigned runs) {
  setting.fuel = maxTrips;
  setting.deadline = options.deadline;
  std::shared_ptr<Instance> instance = instantiate(setting);
  Decision decision = glanceAt(instance, options, runs);
  if (decision.verdict != Verdict::Tested)
    return decision;
  setting.vscale = instance->isScalable ? 2 : 1;
  setting.reversesAfter = instance->after.dependsOnSchedule;
  if (setting.vscale == 1 && !setting.reversesAfter)
    return decision;
  Decision other = glanceAt(instantiate(setting), options, (runs + 1) / 2);
  return other.verdict == Verdict::Different ? other : decision;
}

Decision isomer::glance(Instantiate instantiate, const LadderOptions &options,
                        unsigned runs) {
  return glanceWith({}, instantiate, options, runs);
}

Decision isomer::compareOracles(Instantiate instantiate,
                                const LadderOptions &options, unsigned runs,
                                bool provesAll) {
  Setting setting;
  setting.summarizes = false;
  Decision decision = glanceWith(setting, instantiate, options, runs);
  bool isRefuted = decision.verdict == Verdict::Different;
  if (!isRefuted && !(provesAll && decision.verdict == Verdict::Tested))
    return decision;
  setting = decision.instance->setting;
  setting.summarizes = true;
  std::shared_ptr<Instance> summarized = instantiate(setting);
  if (summarized->failure || !Ladder(summarized->problem, options).isProved())
    return {Verdict::Tested, "the prover does not contradict the interpreter",
            "smt", 1};
  if (!isRefuted && tripBounds(*summarized).empty())
    decision.verdict = Verdict::Proved;
  return decision;
}
