#include "oracles/strategy/Scenarios.h"
#include "oracles/strategy/Overlaps.h"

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

static Decision acrossCalleesAndOverlaps(Instantiate instantiate,
                                         const StrategyOptions &options,
                                         Decide decide, bool isBrief) {
  bool dependsOnOverlap = false, dependsOnKeeping = false,
       dependsOnExit = false, dependsOnOldResults = false;
  TranslationConfig scenario;
  auto instantiateScenario = [&](TranslationConfig config) {
    config.keepsOrigins = options.inspection.dumpsCore;
    config.calleesKeep = scenario.calleesKeep;
    config.calleesExit = scenario.calleesExit;
    config.calleesReturnOld = scenario.calleesReturnOld;
    if (scenario.overlap != Overlap::None)
      config.overlap = scenario.overlap;
    std::shared_ptr<Instance> instance = instantiate(config);
    dependsOnOverlap |= instance->dependsOnOverlap;
    dependsOnKeeping |= instance->dependsOnKeeping;
    dependsOnExit |= instance->dependsOnExit;
    dependsOnOldResults |= instance->dependsOnOldResults;
    return instance;
  };

  Decision all = withoutGuesses(decide(instantiateScenario, options));
  StrategyOptions later = options;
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

  auto decideWhere = [&](StringRef where) {
    add(decide(instantiateScenario, later.within(where)), where);
  };

  if (passes() && dependsOnOldResults) {
    scenario.calleesReturnOld = true;
    decideWhere("a call returns no fresh memref");
    scenario.calleesReturnOld = false;
  }
  scenario.calleesKeep = dependsOnKeeping;
  if (passes() && dependsOnKeeping)
    decideWhere("a callee keeps a buffer");
  // That BEFORE is never defined in the end does not excuse its first calls.
  if ((passes() || all.verdict == Verdict::Vacuous) && dependsOnExit) {
    StringRef where = "a call does not return";
    scenario.calleesExit = true;
    Decision decision = decide(instantiateScenario, later.within(where));
    if (passes() || decision.verdict == Verdict::Different)
      add(decision, where);
    scenario.calleesExit = false;
  }
  if (passes() && dependsOnOverlap) {
    StringRef where = "memrefs overlap";
    scenario.overlap = isBrief ? Overlap::Flat : Overlap::None;
    add((isBrief ? decide : Decide(decideOverlap))(instantiateScenario,
                                                   later.within(where)),
        where);
    all.isDueToOverlap = !passes();
  }
  assert((all.verdict > Verdict::Bounded || all.proof) &&
         "only the kernel proves");
  if (all.verdict == Verdict::Bounded)
    all.reason = describe(all.bounds);
  else
    all.bounds.clear();
  return all;
}

Decision isomer::acrossScenarios(Instantiate instantiate,
                                 const StrategyOptions &options, Decide decide,
                                 bool isBrief) {
  Decision decision =
      acrossCalleesAndOverlaps(instantiate, options, decide, isBrief);
  // A difference counts once it is seen where the specification settles BEFORE.
  while (decision.counterexample && decision.instance) {
    Difference::Kind kind = decision.counterexample->difference.kind;
    Portability level =
        kind == Difference::Undefined || kind == Difference::Poison
            ? Portability::OfErrors
            : Portability::OfValues;
    const auto &open = decision.instance->openPoints;
    if (open.upper_bound(level) == open.begin())
      break;
    std::string example = std::prev(open.upper_bound(level))->second;
    decision = acrossCalleesAndOverlaps(
        [&](TranslationConfig config) {
          config.portability = level;
          return instantiate(config);
        },
        options.within("portable inputs"), decide, isBrief);
    if (decision.verdict != Verdict::Different)
      return {Verdict::Unknown,
              "the sides were seen to differ only where BEFORE's behaviour is "
              "left to the implementation, as it is if " +
                  example};
  }
  return decision;
}
