#include "driver/Blame.h"
#include "driver/Check.h"
#include "driver/Supervisor.h"

using namespace isomer;
using mlir::ModuleOp;

namespace {
struct Verifier {
  /// Transforms `module` in a worker and checks `functions` there. Returns what
  /// kept the passes from finishing, if anything did.
  std::optional<Result> attempt(ModuleOp module, ArrayRef<Function> functions);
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

std::optional<Result> Verifier::attempt(ModuleOp module,
                                        ArrayRef<Function> functions) {
  auto task = [&](const Channel &channel) {
    mlir::OwningOpRef<ModuleOp> after = module.clone();
    auto send = [&](const Result &result) { channel.send(serialize(result)); };
    Supervisor supervisor(source, &channel);
    // This is the only result that names no function. The parent stops there.
    supervisor.onFailure = send;
    Channel::setTimer(options.timeoutSeconds);
    PipelineRunner passes(pipeline, &source.context, supervisor);
    if (supervisor.run(passes, *after))
      return;
    // A corrupt attribute verifies, and crashes whoever reads it first.
    after->print(llvm::nulls(), mlir::OpPrintingFlags().printGenericOpForm());
    Channel::setTimer(0);
    checkFunctions(source, functions, *after, options, send,
                   [&](FunctionCheck &check, Result &result) {
                     findBlame(result, pipeline, module, check);
                   });
  };

  std::optional<Result> failure;
  Ending ending = runWorker({}, task, [&](StringRef message) {
    Result result = deserialize(message);
    if (result.function.empty())
      failure = result;
    else
      report(result);
    return !failure;
  });
  if (failure && failure->verdict == Verdict::Crashed)
    addPattern(*failure, module);
  if (!failure && ending.kind != Ending::Finished)
    failure = deathOf(source.chunk, ending);
  if (failure)
    failure->seconds = ending.seconds;
  return failure;
}

void Verifier::run() {
  ModuleOp module = source.module();
  returnUnusedValues(module);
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
    if (options.keepsPrograms)
      own->beforeText = printAlone(module, function.key);
    report(*own);
    isExplained |= own->verdict == failure->verdict;
  }
  if (options.keepsPrograms)
    failure->beforeText = toText(module) + "\n";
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
  forEachChunk(chunks, options, report,
               [&](size_t, Source &source, const Options &inner, Report send) {
                 Verifier{source, pipeline, inner, send}.run();
               });
}
