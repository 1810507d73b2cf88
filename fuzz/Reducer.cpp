#include "fuzz/Reducer.h"
#include "driver/Check.h"
#include "driver/Functions.h"
#include "fuzz/Edits.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

using namespace isomer;
using llvm::createStringError;

/// Most candidates are right, and the prover is not to take long over them.
static constexpr double briefSeconds = 2;

namespace {
class Reducer {
public:
  Reducer(Options options, Deadline deadline)
      : options(std::move(options)), deadline(deadline) {}

  llvm::Expected<Reduction> run(const std::string &program,
                                const Recipe &recipe);

private:
  /// Makes it the best so far, if it has the same cause.
  bool accept(const std::string &program, const Recipe &recipe);
  bool shortenPipeline();
  bool applyAll(Edit edit);

  Options options;
  Deadline deadline;
  Reduction best;
  llvm::StringSet<> seen;
};
} // namespace

static Chunk chunkOf(std::string program) {
  return {"before.mlir", 1, std::move(program), ""};
}

static size_t countOps(mlir::ModuleOp module) {
  size_t count = 0;
  module.walk([&](mlir::Operation *op) {
    count += !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
             !isa<mlir::ModuleOp, mlir::FunctionOpInterface>(op);
  });
  return count;
}

bool Reducer::accept(const std::string &program, const Recipe &recipe) {
  std::optional<Pipeline> pipeline =
      llvm::expectedToOptional(recipe.createPipeline());
  bool isAccepted = false;
  if (pipeline)
    verifyChunks(
        chunkOf(program), *pipeline, options, [&](const Result &result) {
          if (isAccepted || !isFinding(result.verdict) ||
              (!best.result.id.empty() && idOf(result) != best.result.id))
            return;
          isAccepted = true;
          best.result = result;
          best.result.id = idOf(result);
          best.recipe = recipe;
        });
  return isAccepted;
}

bool Reducer::shortenPipeline() {
  Recipe shorter = best.recipe;
  if (!shorter.passes)
    return false;
  return llvm::any_of(llvm::cantFail(shorter.createPipeline()).shorterOnes(),
                      [&](const std::string &passes) {
                        shorter.passes = passes;
                        return !deadline.hasPassed() &&
                               accept(std::string(best.result.beforeText),
                                      shorter);
                      });
}

bool Reducer::applyAll(Edit edit) {
  bool hasShrunk = false;
  // After a success, the same number stands for the next change.
  for (size_t number = 0; !deadline.hasPassed();) {
    Chunk chunk = chunkOf(best.result.beforeText);
    Source source(chunk, options);
    for (bool isAccepted = false; !isAccepted; number += !isAccepted) {
      mlir::OwningOpRef<mlir::ModuleOp> copy =
          source.module() ? source.module().clone() : nullptr;
      std::vector<Function> functions;
      if (copy)
        functions = functionsOf(*copy, best.result.function);
      if (functions.empty() || deadline.hasPassed() ||
          !edit(functions[0].op, number))
        return hasShrunk;
      if (failed(mlir::verify(*copy)))
        continue;
      std::string text = printAlone(*copy, functions[0].key);
      isAccepted = text != chunk.text && seen.insert(text).second &&
                   accept(text, Recipe(best.recipe));
    }
    hasShrunk = true;
  }
  return hasShrunk;
}

llvm::Expected<Reduction> Reducer::run(const std::string &program,
                                       const Recipe &recipe) {
  auto numOps = [&] {
    Chunk chunk = chunkOf(best.result.beforeText);
    Source source(chunk, options);
    return source.module() ? countOps(source.module()) : 0;
  };
  if (!accept(program, recipe))
    return createStringError("it no longer fails");
  best.opsBefore = numOps();
  // Less time must not make a slow pass look like one that hangs.
  double seconds = std::max(briefSeconds, 4 * best.result.seconds);
  options.timeoutSeconds = std::min(options.timeoutSeconds, seconds);

  for (bool hasShrunk = true; hasShrunk;) {
    hasShrunk = false;
    while (shortenPipeline())
      hasShrunk = true;
    for (Edit edit : allEdits())
      hasShrunk |= applyAll(edit);
  }
  best.opsAfter = numOps();
  return best;
}

llvm::Expected<Reduction> isomer::reduce(StringRef program,
                                         const Recipe &recipe, Options options,
                                         Deadline deadline) {
  if (recipe.isCheck)
    return createStringError("a finding of 'check' cannot be reduced, since "
                             "AFTER cannot be made again");
  llvm::Expected<Pipeline> pipeline = recipe.createPipeline();
  if (!pipeline)
    return pipeline.takeError();
  llvm::Expected<std::unique_ptr<Platform>> platform = recipe.createPlatform();
  if (!platform)
    return platform.takeError();
  options.platform = platform->get();
  options.keepsPrograms = true;
  options.allowsUnregisteredDialects |= pipeline->allowsUnregisteredDialects;
  return Reducer(options, deadline).run(program.str(), recipe);
}

llvm::Expected<Reduction>
isomer::reduceFinding(StringRef folder, const Recipe &own, Deadline deadline) {
  llvm::Expected<StoredFinding> finding = StoredFinding::load(folder, own);
  if (!finding)
    return finding.takeError();
  Chunk chunk = readChunks(finding->before())[0];
  if (!chunk.error.empty())
    return createStringError("before.mlir: " + chunk.error);
  llvm::Expected<Reduction> reduction =
      reduce(chunk.text, finding->recipe, finding->options, deadline);
  if (!reduction)
    return reduction;
  if (reduction->result.id != finding->origin.id)
    return createStringError("it now fails for another cause, " +
                             reduction->result.id);
  if (llvm::Error error =
          finding->replace(reduction->result, reduction->recipe))
    return std::move(error);
  reduction->result.file = finding->before();
  return reduction;
}
