#include "fuzz/engine/Examiner.h"
#include "driver/Blame.h"
#include "driver/Finding.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "fuzz/reducer/Edits.h"
#include "fuzz/reducer/Reducer.h"
#include "semantics/Types.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace isomer;

static constexpr unsigned briefRuns = 8;
/// Passes take a thousandth of this. A suspect gets the user's timeout later.
static constexpr double passSeconds = 1;
static constexpr double checkSeconds = 0.25, graceSeconds = 5;

uint64_t isomer::seedOf(StringRef program) {
  return llvm::xxh3_64bits(program) >> 32;
}

std::string isomer::namesOfOps(mlir::ModuleOp module, bool hasTypes) {
  std::set<std::string> names;
  for (mlir::Operation *op : opsOf(module))
    names.insert(op->getName().getStringRef().str() +
                 (hasTypes && op->getNumResults() > 0
                      ? toText(mlir::getElementTypeOrSelf(op->getResult(0)))
                      : ""));
  return llvm::join(names, "_");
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
}

Exam Examiner::transform() {
  Exam exam;
  after = source.module().clone();
  tracer.module = *after;
  if (!passes)
    passes.emplace(setup.pipeline, &source.context, tracer);
  allow(passSeconds);
  std::optional<Result> failure = tracer.run(*passes, *after);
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
  allow(seconds + graceSeconds);
  mlir::ModuleOp other = after ? *after : source.module();
  for (const Function &function : functionsOf(source.module())) {
    if (isHidden(function.op) && hasCallers(function.op))
      continue;
    FunctionCheck check(source, function, options, /*isTransformed=*/true);
    Result result = check.run(other, Deadline(seconds));
    bool isCompared = result.verdict < Verdict::Unchanged ||
                      result.verdict == Verdict::Different;
    exam.isDefined |= isCompared;
    exam.isChecked |= isCompared && (after || options.platform);
    if (result.verdict == Verdict::Different) {
      numberOps(source.module());
      findBlame(result, setup.pipeline, source.module(), check);
    }
    if (isFinding(result.verdict) && !result.blame)
      result.function = namesOfOps(source.module(), /*hasTypes=*/true);
    if (isFinding(result.verdict))
      exam.suspect = result;
  }
}

Exam Examiner::examine(Coverage &coverage) {
  Exam exam = transform();
  if (exam.suspect)
    return exam;
  Options options = setup.options;
  options.seed = seedOf(source.chunk.text);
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
