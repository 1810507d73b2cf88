#include "fuzz/engine/Examiner.h"
#include "driver/Blame.h"
#include "driver/Finding.h"
#include "driver/Footprint.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "fuzz/reducer/Reducer.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr unsigned briefRuns = 8;
/// Passes take a thousandth of this. A suspect gets the user's timeout later.
static constexpr double passSeconds = 1;
static constexpr double checkSeconds = 0.25, graceSeconds = 5,
                        blameSeconds = 60;

uint64_t isomer::seedOf(StringRef program) {
  return llvm::xxh3_64bits(program) >> 32;
}

Examiner::Examiner(const Setup &setup, const Channel *channel)
    : setup(setup), channel(channel), source(chunkOf(""), setup.options),
      tracer(source, channel) {
  ProgramGenerator::loadDialects(source.context);
}

void Examiner::allow(double seconds) const {
  if (channel)
    Channel::setTimer(seconds);
}

void Examiner::load(StringRef program,
                    mlir::OwningOpRef<mlir::ModuleOp> module) {
  source.replace(program, std::move(module));
  numAhead -= numAhead > 0 && ahead.contains(program);
}

void Examiner::transformAhead(ArrayRef<std::string> programs) {
  allow(0);
  OptCommand command = setup.pipeline.optCommand();
  std::vector<OptOutput> outputs =
      runOptOnEach(command, programs, setup.options);
  suspectBrokenOnes(command, programs, outputs, setup.options);
  ahead.clear();
  numAhead = programs.size();
  for (auto [program, output] : llvm::zip_equal(programs, outputs))
    ahead[program] = std::move(output);
  allow(graceSeconds);
}

std::optional<Result> Examiner::runInOpt() {
  allow(0);
  const Chunk &chunk = source.chunk;
  auto found = ahead.find(chunk.text);
  OptOutput output =
      found == ahead.end() ? OptOutput{"", /*isSuspect=*/true} : found->second;
  if (output.isSuspect)
    if (std::optional<Result> failure = runOptAlone(
            setup.pipeline.optCommand(), chunk,
            [&] { return chunk.text.str(); }, setup.options, output.program))
      return failure;
  allow(graceSeconds);
  after = output.program.empty() ? nullptr
                                 : mlir::parseSourceString<mlir::ModuleOp>(
                                       output.program, &source.context);
  return after ? std::nullopt
               : std::optional(chunk.result(Verdict::Rejected, ""));
}

std::optional<Result> Examiner::runHere() {
  after = source.module().clone();
  tracer.module = *after;
  if (!passes)
    passes.emplace(setup.pipeline, &source.context, tracer);
  // A pass that sleeps is caught by the clock, and that takes longer.
  if (channel)
    Channel::setProcessorTimer(passSeconds, /*orOnClock=*/graceSeconds);
  return tracer.run(*passes, *after);
}

Exam Examiner::transform() {
  Exam exam;
  std::optional<Result> failure =
      setup.pipeline.isExternal() ? runInOpt() : runHere();
  if (failure && isFinding(failure->verdict))
    exam.suspect = failure;
  exam.hasFired = !failure && Tracer::countChanges(source.module(), *after);
  if (!exam.hasFired)
    after = nullptr;
  if (channel)
    channel->note("");
  allow(graceSeconds);
  return exam;
}

/// Blame follows ops by their locations, and generated ones have none.
static void numberOps(mlir::ModuleOp module) {
  unsigned line = 0;
  module.walk([&](mlir::Operation *op) {
    op->setLoc(mlir::FileLineColLoc::get(op->getContext(), "", ++line, 0));
  });
}

void Examiner::check(Exam &exam, const Options &options, double seconds) {
  if (channel)
    Channel::setProcessorTimer(Deadline::backstopFor(seconds) + graceSeconds);
  mlir::ModuleOp other = after ? *after : source.module();
  for (const Function &function : functionsOf(source.module())) {
    if (isHidden(function.op) && hasCallers(function.op))
      continue;
    FunctionCheck check(source, function, options, /*isTransformed=*/true);
    Result result = check.run(other, Deadline::ofWork(seconds));
    bool isCompared = result.verdict < Verdict::Unchanged ||
                      result.verdict == Verdict::Different;
    exam.isDefined |= isCompared;
    exam.isCheckedFully |= isCompared && check.platformOf(result);
    exam.isChecked |= isCompared && (after || options.platform);
    if (result.verdict == Verdict::Different) {
      numberOps(source.module());
      if (setup.pipeline.isExternal())
        allow(blameSeconds);
      findBlame(result, setup.pipeline, source.module(), check);
    }
    if (isFinding(result.verdict)) {
      result.footprint =
          footprintOf(function.op, findFunction(other, function.key));
      exam.suspect = result;
    }
  }
}

Exam Examiner::examine(Coverage &coverage) {
  Exam exam = transform();
  if (exam.suspect)
    return exam;
  Options options = setup.options;
  options.seed = seedOf(source.chunk.text);
  if (options.comparesOracles && options.platform) {
    if (exam.hasFired)
      check(exam, options, options.timeoutSeconds);
    exam.isNovel = exam.isDefined && !exam.suspect && coverage.absorb();
    return exam;
  }
  Options brief = options;
  brief.platform = nullptr;
  brief.briefRuns = exam.hasFired ? briefRuns : 1;
  check(exam, brief, checkSeconds);
  // AFTER may be what cannot be run.
  if (!exam.isDefined && after) {
    mlir::OwningOpRef<mlir::ModuleOp> aside = std::move(after);
    brief.briefRuns = 1;
    check(exam, brief, checkSeconds);
    after = std::move(aside);
  }
  if (exam.suspect)
    return exam;

  exam.isNovel = exam.isDefined && coverage.absorb();
  exam.isCheckedFully =
      (exam.isNovel && exam.hasFired) || (exam.isDefined && options.platform);
  if (exam.isCheckedFully)
    check(exam, options,
          options.platform ? options.timeoutSeconds : checkSeconds);
  return exam;
}
