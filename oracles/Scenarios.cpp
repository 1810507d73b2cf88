#include "oracles/Scenarios.h"
#include "oracles/Overlaps.h"

using namespace isomer;

/// A difference that may come from a guess is none.
static Decision withoutGuesses(Decision decision) {
  if (decision.verdict == Verdict::Different && decision.instance)
    for (const Program *side :
         {&decision.instance->before, &decision.instance->after})
      if (!side->guesses.empty())
        return {Verdict::Unsupported, side->guesses.front()};
  return decision;
}

Decision isomer::acrossScenarios(Instantiate instantiate,
                                 const LadderOptions &options, Decide decide,
                                 bool isBrief) {
  bool dependsOnOverlap = false, dependsOnKeeping = false,
       dependsOnExit = false, dependsOnOldResults = false;
  Setting scenario;
  auto instantiateScenario = [&](Setting setting) {
    setting.calleesKeep = scenario.calleesKeep;
    setting.calleesExit = scenario.calleesExit;
    setting.calleesReturnOld = scenario.calleesReturnOld;
    if (scenario.overlap != Overlap::None)
      setting.overlap = scenario.overlap;
    std::shared_ptr<Instance> instance = instantiate(setting);
    dependsOnOverlap |= instance->dependsOnOverlap;
    dependsOnKeeping |= instance->dependsOnKeeping;
    dependsOnExit |= instance->dependsOnExit;
    dependsOnOldResults |= instance->dependsOnOldResults;
    return instance;
  };

  Decision all = withoutGuesses(decide(instantiateScenario, options));
  LadderOptions later = options;
  later.hasWitness = true;
  auto passes = [&] { return all.verdict <= Verdict::Tested; };
  auto add = [&](Decision decision, StringRef where) {
    decision = withoutGuesses(std::move(decision));
    // A brief check that got to no run has nothing to add.
    if (decision.verdict == Verdict::Vacuous ||
        (isBrief && decision.verdict != Verdict::Different))
      return;
    if (decision.verdict != Verdict::Different &&
        decision.verdict != Verdict::Bounded && !decision.reason.empty())
      decision.reason += (", where " + where).str();
    all =
        decision.verdict <= Verdict::Tested ? weaker(all, decision) : decision;
  };

  if (passes() && dependsOnOldResults) {
    scenario.calleesReturnOld = true;
    add(decide(instantiateScenario, later), "a call returns no fresh memref");
    scenario.calleesReturnOld = false;
  }
  scenario.calleesKeep = dependsOnKeeping;
  if (passes() && dependsOnKeeping)
    add(decide(instantiateScenario, later), "a callee keeps a buffer");
  // That BEFORE is never defined in the end does not excuse its first calls.
  if ((passes() || all.verdict == Verdict::Vacuous) && dependsOnExit) {
    scenario.calleesExit = true;
    Decision decision = decide(instantiateScenario, later);
    if (passes() || decision.verdict == Verdict::Different)
      add(decision, "a call does not return");
    scenario.calleesExit = false;
  }
  if (passes() && dependsOnOverlap) {
    scenario.overlap = isBrief ? Overlap::Flat : Overlap::None;
    add(isBrief ? decide(instantiateScenario, later)
                : decideOverlap(instantiateScenario, later),
        "memrefs overlap");
    all.isDueToOverlap = !passes();
  }
  if (all.verdict == Verdict::Bounded)
    all.reason = describe(all.bounds);
  else
    all.bounds.clear();
  return all;
}
