#include "driver/ResultMessage.h"
#include "driver/blame/Blame.h"
#include "driver/blame/Footprint.h"
#include "driver/check/Check.h"
#include "driver/check/CheckFunctions.h"
#include "driver/findings/Finding.h"
#include "driver/opt/Batches.h"
#include "driver/opt/Opt.h"
#include "driver/pipeline/Transformer.h"
#include "support/Input.h"

using namespace isomer;
using mlir::ModuleOp;

namespace {
struct Verifier {
  /// Transforms `module` in a worker and checks `functions` there. Returns what
  /// kept the passes from finishing, if anything did.
  std::optional<Result> attempt(ModuleOp module, ArrayRef<Function> functions,
                                StringRef output = "");
  /// What that worker does.
  void transformAndCheck(ModuleOp module, ArrayRef<Function> functions,
                         StringRef output, const Channel &channel) const;
  void check(ModuleOp before, ArrayRef<Function> functions, ModuleOp after,
             const Channel &channel) const;
  Result whyInvalid() const;
  /// Names the pattern that left broken IR, if one did.
  void addPattern(Result &failure, ModuleOp module) const;
  void run();

  Source &source;
  const Job &job;
  const Options &options;
  Report report;
  const Pipeline &pipeline = *job.pipeline;
};
} // namespace

void Verifier::addPattern(Result &failure, ModuleOp module) const {
  auto task = [&](const Channel &channel) {
    Result own;
    own.blame = findBreaker(pipeline, module);
    ResultMessage{own, ResultMessage::PassFailure}.send(channel);
  };
  runWorker({options.timeoutSeconds}, task, [&](StringRef message) {
    std::optional<Blame> blame =
        decodeMessage<ResultMessage>(message).result.blame;
    if (blame && failure.blame && blame->pass == failure.blame->pass)
      failure.blame = blame;
    return false;
  });
}

void Verifier::check(ModuleOp before, ArrayRef<Function> functions,
                     ModuleOp after, const Channel &channel) const {
  Channel::setTimer(0);
  auto send = [&](const Result &result) {
    ResultMessage{result}.send(channel);
  };
  auto investigate = [&](FunctionCheck &check, Result &result) {
    ModuleOp slice = rootOf(check.before.op);
    findBlame(result, pipeline, slice, check);
    // A pass or a transform script may heed the other functions.
    if (!result.blame && slice != before)
      findBlame(result, pipeline, before, check);
    mlir::OwningOpRef<ModuleOp> alone = cloneAlone(slice, check.before.key);
    bool isWhole = slice == before &&
                   functionsOf(*alone).size() == functionsOf(before).size();
    if (options.keepsPrograms && !check.platformOf(result)) {
      bool needsOthers = !isWhole && !goesWrong(pipeline, *alone, check);
      if (needsOthers) {
        result.beforeText = printWhole(before);
        result.afterText = printWhole(after);
      }
      if (options.hasOptOfOtherRelease)
        result.beforeText = source.chunk.text.str();
      else if (result.blame && !options.quickCheck())
        keepBlamedStep(result, pipeline, needsOthers ? before : *alone, check);
    }
  };
  Transformation transformation{
      pipeline, pipeline.text() + llvm::join(pipeline.disabledPatterns, " "),
      investigate};
  checkFunctions(source, functions, after, options, send, &transformation);
}

void Verifier::transformAndCheck(ModuleOp module, ArrayRef<Function> functions,
                                 StringRef output,
                                 const Channel &channel) const {
  auto fail = [&](const Result &result) {
    ResultMessage{result, ResultMessage::PassFailure}.send(channel);
  };
  Supervisor supervisor(source, &channel);
  supervisor.onFailure = fail;
  Transformer transformer(source, pipeline, options, supervisor);
  // An opt program has a limit of its own.
  bool runsHere = output.empty() && !pipeline.isExternal();
  Channel::setTimer(runsHere ? options.timeoutSeconds : 0);
  if (std::optional<Result> failure = transformer.run(module, output))
    return fail(*failure);
  // A corrupt attribute verifies, and crashes whoever reads it first.
  if (runsHere)
    transformer.after()->print(llvm::nulls(),
                               mlir::OpPrintingFlags().printGenericOpForm());
  check(module, functions, transformer.after(), channel);
}

std::optional<Result> Verifier::attempt(ModuleOp module,
                                        ArrayRef<Function> functions,
                                        StringRef output) {
  auto task = [&](const Channel &channel) {
    transformAndCheck(module, functions, output, channel);
  };
  std::optional<Result> failure;
  Ending ending = runWorker({}, task, [&](StringRef text) {
    auto [result, kind] = decodeMessage<ResultMessage>(text);
    if (kind == ResultMessage::PassFailure)
      failure = std::move(result);
    else
      report(result);
    return !failure;
  });
  if (failure && failure->verdict == Verdict::Crashed && !pipeline.isExternal())
    addPattern(*failure, module);
  if (!failure && ending.kind != Ending::Finished)
    failure = deathOf(source.chunk, ending);
  if (failure)
    failure->seconds = ending.seconds;
  return failure;
}

/// An opt program has its own dialects, so it is the one to ask.
Result Verifier::whyInvalid() const {
  Result own = source.takeErrors(Verdict::Invalid);
  if (!pipeline.isExternal() || own.reason == describeNestingLimit())
    return own;
  const Chunk &chunk = source.chunk;
  std::string output;
  std::optional<Result> theirs = runOptAlone(
      pipeline.optReadCommand(), chunk,
      [&] { return std::string(chunk.firstLine - 1, '\n') + chunk.text.str(); },
      options, output);
  if (theirs)
    return theirs->verdict == Verdict::Invalid ? *theirs : own;
  own.verdict = Verdict::Unsupported;
  own.reason = "isomer cannot read BEFORE: " + own.reason;
  return own;
}

void Verifier::run() {
  ModuleOp module = source.module();
  if (!module)
    return report(whyInvalid());
  if (job.before.empty() && !options.hasOptOfOtherRelease &&
      prepareForPasses(module))
    source.isAsWritten = false;
  std::vector<Function> functions = functionsOf(module, options.function);
  if (functions.empty())
    return;
  std::optional<Result> failure = attempt(module, functions, job.after);
  if (!failure)
    return;

  // Find out which functions the passes fail on, and still check the others.
  bool isExplained = false;
  for (const Function &function : functions) {
    std::optional<Result> own = failure;
    if (functionsOf(module).size() > 1) {
      mlir::OwningOpRef<ModuleOp> copy = module.clone();
      mlir::FunctionOpInterface alone = findFunction(*copy, function.key);
      isolate(*copy, alone);
      own = attempt(*copy, functionsOf(*copy, alone.getName()));
    }
    if (!own)
      continue;
    Result place = FunctionCheck(source, function, options, true).blankResult();
    own->function = place.function;
    own->line = place.line;
    own->column = place.column;
    own->footprint = footprintOf(function.op, {});
    if (isFinding(own->verdict))
      own->beforeText = options.hasOptOfOtherRelease
                            ? source.chunk.text.str()
                            : printAlone(module, function.key);
    report(*own);
    isExplained |= own->verdict == failure->verdict;
  }
  if (isFinding(failure->verdict))
    failure->beforeText = options.hasOptOfOtherRelease ? source.chunk.text.str()
                                                       : printWhole(module);
  if (!isExplained && options.function.empty())
    report(*failure);
}

void isomer::verifyFiles(ArrayRef<std::string> paths, const Pipeline &pipeline,
                         const Options &options, Report report) {
  std::vector<Chunk> chunks;
  for (const std::string &path : paths)
    llvm::append_range(chunks, readChunks(path));
  verifyChunks(chunks, pipeline, options, report);
}

void isomer::verifyChunks(ArrayRef<Chunk> chunks, const Pipeline &pipeline,
                          const Options &options, Report report) {
  verifyJobs(jobsFor(chunks, &pipeline), options, report);
}

void isomer::verifyJobs(std::vector<Job> jobs, const Options &options,
                        Report report) {
  readAhead(jobs, options);
  transformAhead(jobs, options);
  forEachJob(jobs, options, report,
             [&](size_t i, Source &source, const Options &inner, Report send) {
               if (jobs[i].chunk.error.empty())
                 Verifier{source, jobs[i], inner, send}.run();
               else
                 send(source.takeErrors(Verdict::Invalid));
             });
}
