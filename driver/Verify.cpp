#include "driver/Blame.h"
#include "driver/Check.h"
#include "support/Worker.h"

#include "mlir/IR/Verifier.h"

using namespace isomer;
using mlir::ModuleOp;

namespace {
/// Keeps the parent told of the running pass and pattern, in case they crash,
/// and notices the first pass that breaks the IR.
class Supervisor : public PipelineObserver {
public:
  Supervisor(Source &source, const Channel &channel)
      : source(source), channel(channel) {}

  void beforePass(StringRef name) override {
    pass = name.str();
    channel.note(pass);
  }
  void afterPass(StringRef, mlir::Operation *op) override {
    if (failed(mlir::verify(op)))
      fail(Verdict::Crashed, "the pass left IR that does not verify");
  }
  void aroundPattern(StringRef pattern, mlir::Operation *root, bool,
                     llvm::function_ref<void()> attempt) override {
    channel.note(
        (pass + "\n" + pattern + "\n" + root->getName().getStringRef()).str());
    attempt();
    channel.note(pass);
  }

  /// Sends the only result that names no function. The parent stops there.
  void fail(Verdict verdict, StringRef what) {
    Result result = source.takeErrors(verdict);
    result.reason =
        what.str() + (result.reason.empty() ? "" : ": ") + result.reason;
    if (!pass.empty())
      result.blame = {pass, ""};
    channel.send(serialize(result));
    hasFailed = true;
  }

  bool hasFailed = false;

private:
  Source &source;
  const Channel &channel;
  std::string pass;
};

struct Verifier {
  /// Transforms `module` in a worker and checks `functions` there. Returns what
  /// kept the passes from finishing, if anything did.
  std::optional<Result> attempt(ModuleOp module, ArrayRef<Function> functions);
  void run();

  Source &source;
  const Pipeline &pipeline;
  const Options &options;
  Report report;
};
} // namespace

std::optional<Result> Verifier::attempt(ModuleOp module,
                                        ArrayRef<Function> functions) {
  auto task = [&](const Channel &channel) {
    mlir::OwningOpRef<ModuleOp> after = module.clone();
    Supervisor supervisor(source, channel);
    Channel::setTimer(options.timeoutSeconds);
    if (failed(pipeline.run(*after, supervisor)))
      supervisor.fail(Verdict::Rejected, "the pass failed");
    // A nested pass can break what is around its function.
    if (!supervisor.hasFailed)
      supervisor.afterPass("", *after);
    // A corrupt attribute verifies, and crashes whoever reads it first.
    if (!supervisor.hasFailed)
      after->print(llvm::nulls(), mlir::OpPrintingFlags().printGenericOpForm());
    Channel::setTimer(0);
    if (supervisor.hasFailed)
      return;
    checkFunctions(
        source, functions, *after, options,
        [&](const Result &result) { channel.send(serialize(result)); },
        [&](FunctionCheck &check, Result &result) {
          result.blame = findBlame(
              check.isOfMachineCode(result)
                  ? pipeline.followedBy(options.platform->passes(module))
                  : pipeline,
              module, check);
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
  if (!failure && ending.kind != Ending::Finished) {
    failure =
        source.chunk.result(Verdict::Crashed, "the pass " + ending.description);
    auto [pass, rest] = StringRef(ending.lastNote).split('\n');
    auto [pattern, op] = rest.split('\n');
    if (!pass.empty())
      failure->blame = {pass.str(), pattern.str(), op.str()};
  }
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
