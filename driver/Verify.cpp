#include "driver/Blame.h"
#include "driver/Check.h"
#include "driver/CheckFunctions.h"
#include "driver/Finding.h"
#include "driver/Footprint.h"
#include "driver/Supervisor.h"
#include "driver/opt/Batches.h"
#include "driver/opt/Opt.h"
#include "support/Input.h"

using namespace isomer;
using mlir::ModuleOp;

namespace {
struct Verifier {
  /// Transforms `module` in a worker and checks `functions` there. Returns what
  /// kept the passes from finishing, if anything did.
  std::optional<Result> attempt(ModuleOp module, ArrayRef<Function> functions);
  /// The two ways in which that worker goes about it.
  void runHere(ModuleOp module, ArrayRef<Function> functions,
               const Channel &channel) const;
  void readOutput(ModuleOp module, ArrayRef<Function> functions,
                  const Channel &channel) const;
  void check(ModuleOp before, ArrayRef<Function> functions, ModuleOp after,
             const Channel &channel) const;
  Result whyInvalid() const;
  /// Names the pattern that left broken IR, if one did.
  void addPattern(Result &failure, ModuleOp module) const;
  void run();

  Source &source;
  const Pipeline &pipeline;
  const Options &options;
  Report report;
};
} // namespace

void Verifier::addPattern(Result &failure, ModuleOp module) const {
  auto task = [&](const Channel &channel) {
    Result own;
    own.blame = findBreaker(pipeline, module);
    channel.send(serialize(own));
  };
  runWorker({options.timeoutSeconds}, task, [&](StringRef message) {
    std::optional<Blame> blame = deserialize(message).blame;
    if (blame && failure.blame && blame->pass == failure.blame->pass)
      failure.blame = blame;
    return false;
  });
}

void Verifier::check(ModuleOp before, ArrayRef<Function> functions,
                     ModuleOp after, const Channel &channel) const {
  Channel::setTimer(0);
  auto send = [&](const Result &result) { channel.send(serialize(result)); };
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
      if (result.blame && !options.briefRuns)
        keepBlamedStep(result, pipeline, needsOthers ? before : *alone, check);
    }
  };
  Transformation transformation{pipeline.text() +
                                    llvm::join(pipeline.disabledPatterns, " "),
                                investigate};
  checkFunctions(source, functions, after, options, send, &transformation);
}

void Verifier::runHere(ModuleOp module, ArrayRef<Function> functions,
                       const Channel &channel) const {
  mlir::OwningOpRef<ModuleOp> after = module.clone();
  Supervisor supervisor(source, &channel);
  supervisor.onFailure = [&](const Result &result) {
    channel.send(serialize(result));
  };
  Channel::setTimer(options.timeoutSeconds);
  PipelineRunner passes(pipeline, &source.context, supervisor);
  if (supervisor.run(passes, *after))
    return;
  // A corrupt attribute verifies, and crashes whoever reads it first.
  after->print(llvm::nulls(), mlir::OpPrintingFlags().printGenericOpForm());
  check(module, functions, *after, channel);
}

void Verifier::readOutput(ModuleOp module, ArrayRef<Function> functions,
                          const Channel &channel) const {
  Chunk chunk = source.chunk;
  chunk.generic = chunk.transformed;
  if (std::string output; chunk.generic.empty()) {
    if (std::optional<Result> failure = runOptAlone(
            pipeline.optCommand(), chunk, [&] { return printGeneric(module); },
            options, output))
      return channel.send(serialize(*failure));
    chunk.generic = std::move(output);
  }
  // It has a context of its own, in which its resources keep their names.
  Source after(chunk, options);
  chunk.generic = after.chunk.generic = {};
  if (after.module())
    return check(module, functions, after.module(), channel);
  Result failure = after.takeErrors(Verdict::Unsupported);
  failure.reason = "isomer cannot read AFTER: " + failure.reason;
  channel.send(serialize(failure));
}

std::optional<Result> Verifier::attempt(ModuleOp module,
                                        ArrayRef<Function> functions) {
  auto task = [&](const Channel &channel) {
    if (pipeline.isExternal() || !source.chunk.transformed.empty())
      readOutput(module, functions, channel);
    else
      runHere(module, functions, channel);
  };
  // A failure is the only result that names no function.
  std::optional<Result> failure;
  Ending ending = runWorker({}, task, [&](StringRef message) {
    Result result = deserialize(message);
    if (result.function.empty())
      failure = result;
    else
      report(result);
    return !failure;
  });
  source.chunk.transformed = {};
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
  if (source.chunk.generic.empty())
    prepareForPasses(module);
  std::vector<Function> functions = functionsOf(module, options.function);
  if (functions.empty())
    return;
  std::optional<Result> failure = attempt(module, functions);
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
      own->beforeText = printAlone(module, function.key);
    report(*own);
    isExplained |= own->verdict == failure->verdict;
  }
  if (isFinding(failure->verdict))
    failure->beforeText = printWhole(module);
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
  verifyChunks(chunks, std::vector(chunks.size(), &pipeline), options, report);
}

void isomer::verifyChunks(std::vector<Chunk> chunks,
                          ArrayRef<const Pipeline *> pipelines,
                          const Options &options, Report report) {
  readAhead(chunks, pipelines, options);
  transformAhead(chunks, pipelines, options);
  auto process = [&](size_t i, Source &source, const Options &inner,
                     Report send) {
    if (chunks[i].error.empty())
      Verifier{source, *pipelines[i], inner, send}.run();
    else
      send(source.takeErrors(chunks[i].verdictOfError));
  };
  forEachChunk(chunks, options, report, process, [&](size_t i) {
    return chunks[i].transformed.empty() ? ""
                                         : "verify " + pipelines[i]->text();
  });
}
