#include "fuzz/engine/InProcessChecker.h"
#include "driver/blame/Blame.h"
#include "driver/blame/Footprint.h"
#include "driver/findings/Finding.h"
#include "driver/opt/Bundles.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "fuzz/reducer/Reducer.h"

#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr unsigned quickRuns = 8;
/// Passes take a thousandth of this. A suspect gets the user's timeout later.
static constexpr double passSeconds = 1;
static constexpr double checkSeconds = 0.25, graceSeconds = 5,
                        blameSeconds = 60;

uint64_t isomer::seedOf(StringRef program) {
  return llvm::xxh3_64bits(program) >> 32;
}

InProcessChecker::InProcessChecker(const Setup &setup, const Channel *channel)
    : setup(setup), channel(channel), source(chunkOf(""), setup.options),
      observer(source, channel),
      transformer(source, setup.pipeline, setup.options, observer) {
  ProgramGenerator::loadDialects(source.context);
}

void InProcessChecker::allow(double seconds) const {
  if (channel)
    Channel::setTimer(seconds);
}

void InProcessChecker::load(StringRef program,
                            mlir::OwningOpRef<mlir::ModuleOp> module) {
  if (Chunk chunk = chunkOf(program.str()); module)
    source.replace(chunk, std::move(module));
  else
    source.replace(chunk);
  numAhead -= numAhead > 0 && ahead.contains(program);
}

void InProcessChecker::transformAhead(ArrayRef<std::string> programs) {
  allow(0);
  OptCommand command = setup.pipeline.optCommand();
  std::vector<OptOutput> outputs =
      runOptInBundles(command, programs, setup.options);
  suspectBrokenOnes(command, programs, outputs, setup.options);
  ahead.clear();
  numAhead = programs.size();
  for (auto [program, output] : llvm::zip_equal(programs, outputs))
    ahead[program] = std::move(output);
  allow(graceSeconds);
}

std::optional<Result> InProcessChecker::runPasses() {
  if (!setup.pipeline.isExternal()) {
    // A pass that sleeps is caught by the clock, and that takes longer.
    if (channel)
      Channel::setProcessorTimer(passSeconds, /*orOnClock=*/graceSeconds);
    return transformer.run(source.module());
  }
  allow(0);
  auto found = ahead.find(source.chunk.text);
  if (found == ahead.end() || found->second.isSuspect)
    return transformer.run(source.module());
  if (found->second.program.empty())
    return source.chunk.result(Verdict::Rejected, "");
  return transformer.run(source.module(), found->second.program);
}

CheckOutcome InProcessChecker::transform() {
  CheckOutcome outcome;
  std::optional<Result> failure = runPasses();
  if (failure && isFinding(failure->verdict))
    outcome.suspect = failure;
  outcome.hasFired = !failure && CoverageObserver::countChanges(
                                     source.module(), transformer.after());
  after = outcome.hasFired ? transformer.after() : nullptr;
  if (channel)
    channel->note("");
  allow(graceSeconds);
  return outcome;
}

/// Blame follows ops by their locations, and generated ones have none.
static void numberOps(mlir::ModuleOp module) {
  unsigned line = 0;
  module.walk([&](mlir::Operation *op) {
    op->setLoc(mlir::FileLineColLoc::get(op->getContext(), "", ++line, 0));
  });
}

void InProcessChecker::check(CheckOutcome &outcome, const Options &options,
                             double seconds) {
  if (channel)
    Channel::setProcessorTimer(Deadline::backstopFor(seconds) + graceSeconds);
  mlir::ModuleOp other = after ? after : source.module();
  for (const Function &function : functionsOf(source.module())) {
    if (isHidden(function.op) && hasCallers(function.op))
      continue;
    FunctionCheck check(source, function, options, /*isTransformed=*/true);
    Result result = check.run(other, Deadline::ofWork(seconds));
    bool isCompared = result.verdict < Verdict::Unchanged ||
                      result.verdict == Verdict::Different;
    outcome.isDefined |= isCompared;
    outcome.isCheckedFully |= isCompared && check.platformOf(result);
    outcome.isChecked |= isCompared && (after || options.platform);
    if (result.verdict == Verdict::Different) {
      numberOps(source.module());
      if (setup.pipeline.isExternal())
        allow(blameSeconds);
      findBlame(result, setup.pipeline, source.module(), check);
    }
    if (isFinding(result.verdict)) {
      result.footprint =
          footprintOf(function.op, findFunction(other, function.key));
      outcome.suspect = result;
    }
  }
}

CheckOutcome InProcessChecker::transformAndCheck(Coverage &coverage) {
  CheckOutcome outcome = transform();
  // A vague type can hide a contradiction, which is no fault of the user's
  // pattern.
  if (outcome.suspect &&
      outcome.suspect->blame.value_or(Blame()).pass == "pdl") {
    Options brief = setup.options;
    brief.effort = QuickCheck{quickRuns};
    brief.platform = nullptr;
    check(outcome, brief, checkSeconds);
    if (!outcome.isDefined)
      return {};
  }
  if (outcome.suspect)
    return outcome;
  Options options = setup.options;
  options.seed = seedOf(source.chunk.text);
  if (options.question == Question::DoOraclesAgree && options.platform) {
    if (outcome.hasFired)
      check(outcome, options, options.timeoutSeconds);
    outcome.isNovel =
        outcome.isDefined && !outcome.suspect && coverage.absorb();
    return outcome;
  }
  Options brief = options;
  brief.platform = nullptr;
  brief.effort = QuickCheck{outcome.hasFired ? quickRuns : 1};
  check(outcome, brief, checkSeconds);
  // AFTER may be what cannot be run.
  if (!outcome.isDefined && after) {
    llvm::SaveAndRestore aside(after, mlir::ModuleOp());
    brief.effort = QuickCheck{1};
    check(outcome, brief, checkSeconds);
  }
  if (outcome.suspect)
    return outcome;

  outcome.isNovel = outcome.isDefined && coverage.absorb();
  outcome.isCheckedFully = (outcome.isNovel && outcome.hasFired) ||
                           (outcome.isDefined && options.platform);
  if (outcome.isCheckedFully)
    check(outcome, options,
          options.platform ? options.timeoutSeconds : checkSeconds);
  return outcome;
}
