// The steps of a Strategy that run the programs, and weigh what the runs show.

#include "oracles/prover/Evaluation.h"
#include "oracles/strategy/Strategy.h"
#include "oracles/strategy/Termination.h"
#include "oracles/testing/NaNBits.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

Decision Strategy::test() {
  using S = Strategy;
  // The stages come first, as one run of a model may take all that is left.
  // clang-format off
  static constexpr Step<S> steps[] = {
    // Name          Applies if           Budget Does
    {"test-stages",  nullptr,             {0.5}, &S::testStages},
    {"test-fully",   nullptr,             {},    &S::testFully},
    {"endless-loop", &S::interpretsLoops, {},    &S::findEndlessLoop},
    {"weigh-runs",   nullptr,             {},    &S::weighRuns},
    {"nan-bits",     &S::isInterpreted,   {},    &S::findNaNBits},
    {"evaluate",     &S::hasNoInputs,     {},    &S::evaluate}};
  // clang-format on
  if (!canRun() || record.isVacuous)
    return undecided();
  auto withProgress = [&](Decision decision) {
    if (decision.verdict > Verdict::Bounded && !decision.counterexample &&
        problem.before.isDeep() && !mismatch.progress.empty())
      decision.reason += "; " + mismatch.progress;
    return decision;
  };
  if (std::optional<Decision> decision = runSteps(*this, steps, options))
    return withProgress(*decision);

  if (record.agreed == 0)
    obstacle += ", and there was time for small or uniform inputs only";
  if (!mismatch.description.empty())
    obstacle += "; " + mismatch.description;
  Decision tested{Verdict::Tested, obstacle, "interpreter",
                  numQuickRuns + record.agreed};
  tested.largestExtent = record.largestExtent;
  return withProgress(tested);
}

Decision Strategy::testOnly() {
  static constexpr Step<Strategy> steps[] = {
      {"test-quickly", &Strategy::canRun, {}, &Strategy::testQuickly}};
  std::optional<Decision> firm = runSteps(*this, steps, options);
  return firm ? *firm : test();
}

static std::string describe(const RunRecord &record) {
  return llvm::formatv("{0} runs agreed, and {1} were inconclusive",
                       record.agreed, record.inconclusive);
}

StepOutcome Strategy::testQuickly(const StrategyOptions &) {
  tester.testQuickly();
  if (!record.counterexample && !record.hasWitness && findWitness())
    tester.testQuickly();
  if (record.counterexample)
    return refuted("interpreter");
  if (record.isVacuous)
    return undecided();
  return ::describe(record);
}

StepOutcome Strategy::testStages(const StrategyOptions &step) {
  mismatch = findFirstMismatch(problem, step);
  if (mismatch.stage)
    tester.pursue(*mismatch.stage);
  if (record.counterexample)
    return refuted("interpreter");
  return mismatch.description.empty() ? "no stage was seen to differ"
                                      : mismatch.description;
}

StepOutcome Strategy::testFully(const StrategyOptions &) {
  // Splats say little of a large program, so they cannot outvote full runs.
  numQuickRuns = std::exchange(record.agreed, 0);
  record.inconclusive = 0;
  record.suspect = nullptr;
  tester.testFully();
  if (record.counterexample)
    return refuted("interpreter");
  return ::describe(record);
}

StepOutcome Strategy::findEndlessLoop(const StrategyOptions &step) {
  if (!hasEndlessFold(problem, step))
    return "there was none";
  return Decision{Verdict::Unknown, "AFTER may never end, where BEFORE does",
                  "interpreter"};
}

StepOutcome Strategy::weighRuns(const StrategyOptions &) {
  if (mismatch.stage)
    return Decision{Verdict::Unknown,
                    mismatch.description +
                        ", and no input was found that shows it in an output",
                    "interpreter"};
  if (numQuickRuns + record.agreed == 0 ||
      record.agreed < record.inconclusive || record.typicalBalance < 0 ||
      record.doubt != Trial::Slight)
    return undecided();
  if (std::optional<std::string> behavior = findUnmodelled())
    return Decision{Verdict::Unknown, *behavior, "normalizer"};
  // Splats say nothing of most of a model.
  if (record.agreed == 0 && !mismatch.isComplete &&
      problem.before.stages.size() > 1)
    return Decision{Verdict::Unknown,
                    "time or memory ran out before a run of full size ended",
                    "interpreter"};
  return "they are evidence, but no proof";
}

StepOutcome Strategy::findNaNBits(const StrategyOptions &step) {
  if (!showsBitsOfNaN(problem, step.seed))
    return "none was seen to reach a result";
  return Decision{Verdict::Unknown,
                  "the bits of a NaN reach an integer in another way than in "
                  "BEFORE, and no run can judge those",
                  "normalizer"};
}

StepOutcome Strategy::evaluate(const StrategyOptions &step) {
  return proveByEvaluation(problem, step.deadline);
}

Decision Strategy::undecided() const {
  auto decision = [](Verdict verdict, std::string reason) {
    return Decision{verdict, std::move(reason), "interpreter"};
  };
  std::string violation =
      record.violated ? ": " + record.violated->describe() : "";
  if (record.isVacuous)
    return decision(Verdict::Vacuous,
                    record.violated && record.empty == 0
                        ? "BEFORE is undefined on every input" + violation
                        : "BEFORE has no defined value to compare");
  if (!canRun())
    return {Verdict::Unsupported, opaque.front()};
  if (record.doubt == Trial::Freer)
    return decision(Verdict::Unknown,
                    "AFTER has float freedom that BEFORE has not");
  if (record.doubt == Trial::Split)
    return decision(Verdict::Unknown,
                    "the results differ as BEFORE allows, but perhaps not with "
                    "one choice for all uses of a value");
  if (record.doubt == Trial::Unordered)
    return decision(
        Verdict::Unknown,
        "the results differ, but may do so in another order of BEFORE's steps");
  if (record.inconclusive > 0)
    return decision(
        Verdict::Unknown,
        "the results differ, but BEFORE allows too much to tell if they may" +
            (record.suspect ? "; the first value that differs is that of " +
                                  record.suspect->origin.describe()
                            : ""));
  if (record.unfinished > 0 || options.deadline.hasPassed())
    return decision(Verdict::Unknown,
                    "time or memory ran out before a run ended");
  return decision(Verdict::Unknown, "no input was found on which BEFORE is "
                                    "defined and has something to compare" +
                                        violation);
}

std::optional<Counterexample> Strategy::testOrdinarily() {
  record = {};
  tester.keepOrdinary();
  tester.testQuickly();
  tester.testSparingly();
  return record.counterexample ? std::optional(tester.shrunk()) : std::nullopt;
}

Decision isomer::testBriefly(const Problem &problem,
                             const StrategyOptions &options) {
  if (!problem.before.opaque.empty() || !problem.after.opaque.empty())
    return {};
  Tester tester(problem, options.deadline, options.memoryMiB, options.seed);
  tester.testBriefly();
  if (tester.record.counterexample)
    return {Verdict::Different, "", "interpreter", 0, tester.shrunk()};
  return {Verdict::Tested, "", "interpreter", tester.record.agreed};
}
