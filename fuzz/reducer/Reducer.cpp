#include "fuzz/reducer/Reducer.h"
#include "driver/check/Check.h"
#include "driver/input/Functions.h"
#include "fuzz/reducer/Edits.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

using namespace isomer;
using llvm::createStringError;

/// Most candidates are right, and the prover is not to take long over them.
static constexpr double briefSeconds = 2;
/// The time for each candidate of a fresh finding.
static constexpr double quickSeconds = 0.4;
/// What it costs to start the workers of a candidate, and an opt program.
static constexpr double candidateSeconds = 0.02, optSeconds = 0.15;

namespace {
class Reducer {
public:
  Reducer(const Setup &setup, const Recipe &recipe, Deadline deadline,
          bool isFresh)
      : options(setup.options), pipeline(setup.pipeline), deadline(deadline),
        isFresh(isFresh) {
    options.keepsPrograms = true;
    best.recipe = recipe;
  }

  llvm::Expected<Reduction> run(const std::string &program);

private:
  /// Makes its result the best so far, if it has the same cause.
  bool accept(std::string program, const Pipeline &passes);
  bool hasSameCause(const Result &result) const;
  void shrink();
  /// With the interpreter alone. Returns false if that cannot show the fault.
  bool shrinkQuickly();
  bool shortenPipeline();
  bool applyAll(Edit edit);

  Options options;
  /// That of the best recipe.
  Pipeline pipeline;
  Deadline deadline;
  /// It has no id yet, and time is short.
  bool isFresh;
  Reduction best;
  llvm::StringSet<> seen;
};
} // namespace

static bool isHang(const Result &result) {
  return result.verdict == Verdict::Crashed &&
         result.interruption == Interruption::ByClock;
}

static bool isUndefined(const Result &result) {
  return result.counterexample && result.counterexample->kind == "undefined";
}

/// The first value that is wrong may be that of an op that only passes the
/// fault on.
bool Reducer::hasSameCause(const Result &result) const {
  const Result &old = best.result;
  // Free bounds let many a loop overflow, which is another fault.
  if (isUndefined(result) && !isUndefined(old) && !old.id.empty())
    return false;
  if (isFresh && old.verdict == Verdict::Different && old.blame && result.blame)
    return result.verdict == old.verdict &&
           result.blame->pass == old.blame->pass &&
           (result.blame->pattern == old.blame->pattern ||
            (old.blame->pattern.empty() && old.blame->op.empty()));
  if (!old.id.empty() && isVague(old)) {
    Result alike = result;
    alike.footprint = old.footprint;
    return idOf(alike) == old.id;
  }
  return old.id.empty() || idOf(result) == old.id;
}

bool Reducer::accept(std::string program, const Pipeline &passes) {
  bool isAccepted = false;
  deadline.chargeSeconds(passes.isExternal() ? optSeconds : candidateSeconds);
  verifyChunks(
      chunkOf(std::move(program)), passes, options, [&](const Result &result) {
        deadline.chargeSeconds(isHang(result) ? options.timeoutSeconds
                                              : result.work);
        if (isAccepted || !isFinding(result.verdict) || !hasSameCause(result))
          return;
        isAccepted = true;
        best.result = result;
        best.result.id = idOf(result);
      });
  return isAccepted;
}

bool Reducer::shortenPipeline() {
  if (!best.recipe.passes)
    return false;
  for (const std::string &passes : pipeline.shorterOnes()) {
    if (deadline.hasPassed())
      break;
    std::optional<Pipeline> shorter =
        llvm::expectedToOptional(Pipeline::parse(passes, best.recipe.tools));
    if (shorter) {
      shorter->allowsUnregisteredDialects = pipeline.allowsUnregisteredDialects;
      shorter->disabledPatterns = pipeline.disabledPatterns;
    }
    if (shorter && accept(best.result.beforeText, *shorter)) {
      pipeline = *shorter;
      best.recipe.passes = passes;
      return true;
    }
  }
  return false;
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
      isAccepted = text != chunk.text.str() && seen.insert(text).second &&
                   accept(text, pipeline);
    }
    hasShrunk = true;
  }
  return hasShrunk;
}

void Reducer::shrink() {
  for (bool hasShrunk = true; hasShrunk;) {
    hasShrunk = false;
    while (shortenPipeline())
      hasShrunk = true;
    for (Edit edit : allEdits())
      hasShrunk |= applyAll(edit);
  }
}

bool Reducer::shrinkQuickly() {
  if (options.platform || deadline.hasPassed())
    return false;
  Options own = options;
  Reduction original = best;
  Pipeline whole = pipeline;
  options.effort = QuickCheck{runsForCandidate, quickSeconds};
  options.timeoutSeconds =
      std::min(options.timeoutSeconds,
               isHang(best.result) ? quickSeconds : briefSeconds);
  bool isShown = accept(best.result.beforeText, pipeline);
  if (isShown)
    shrink();
  // What is stored must fail under the options that are stored with it.
  options = own;
  bool hasShrunk = best.result.beforeText != original.result.beforeText ||
                   best.recipe.passes != original.recipe.passes;
  if (hasShrunk && accept(best.result.beforeText, pipeline))
    return true;
  best = original;
  pipeline = whole;
  seen.clear();
  return isShown && !hasShrunk;
}

llvm::Expected<Reduction> Reducer::run(const std::string &program) {
  auto numOps = [&] {
    Chunk chunk = chunkOf(best.result.beforeText);
    Source source(chunk, options);
    return source.module() ? countOps(source.module()) : 0;
  };
  if (!accept(program, pipeline))
    return createStringError("it no longer fails");
  best.opsBefore = numOps();
  if (!isFresh || !shrinkQuickly()) {
    // Less time must not make a slow pass look like one that hangs.
    double seconds = isHang(best.result)
                         ? options.timeoutSeconds
                         : std::max(briefSeconds, 4 * best.result.work);
    options.timeoutSeconds = std::min(options.timeoutSeconds, seconds);
    shrink();
  }
  best.opsAfter = numOps();
  return best;
}

llvm::Expected<Reduction> isomer::reduceFinding(StringRef directory,
                                                const Recipe &own,
                                                Deadline deadline) {
  llvm::Expected<StoredFinding> finding = StoredFinding::load(directory, own);
  if (!finding)
    return finding.takeError();
  Chunk chunk = readChunks(finding->before())[0];
  if (!chunk.error.empty())
    return createStringError("before.mlir: " + chunk.error);
  if (finding->recipe.isCheck)
    return createStringError("a finding of 'check' cannot be reduced, since "
                             "AFTER cannot be made again");
  if (!finding->missingFlag.empty())
    return createStringError("it was found with " + finding->missingFlag +
                             "; give that again");
  llvm::Expected<Setup> setup = finding->recipe.setUp(finding->options);
  if (!setup)
    return setup.takeError();
  llvm::Expected<Reduction> reduction =
      Reducer(*setup, finding->recipe, deadline,
              /*isFresh=*/isVague(finding->origin))
          .run(chunk.text.str());
  if (!reduction)
    return reduction;
  if (isVague(finding->origin))
    reduction->result.id = finding->origin.id;
  if (reduction->result.id != finding->origin.id)
    return createStringError("it now fails for another cause, " +
                             reduction->result.id);
  if (llvm::Error error =
          finding->replace(reduction->result, reduction->recipe))
    return std::move(error);
  reduction->result.file = finding->before();
  return reduction;
}

llvm::Expected<Reduction> isomer::reduceFresh(const std::string &program,
                                              const Setup &setup,
                                              const Recipe &recipe,
                                              Deadline deadline) {
  return Reducer(setup, recipe, deadline, /*isFresh=*/true).run(program);
}

std::string isomer::identify(const Result &finding, const Recipe &recipe,
                             const Options &options) {
  // An id must not depend on the clock, or on any option that limits time.
  constexpr size_t maxLines = 200;
  constexpr double seconds = 60;
  if (!isVague(finding) || recipe.isCheck ||
      StringRef(finding.beforeText).count('\n') > maxLines)
    return idOf(finding);
  Options own = options;
  own.function = finding.function;
  own.wantsHints = false;
  own.progress = std::nullopt;
  own.firstInput = nullptr;
  own.cache.clear();
  own.inspection = {};
  own.timeoutSeconds =
      isHang(finding) ? briefSeconds : Options().timeoutSeconds;
  own.seed = 0;
  std::optional<Setup> setup = llvm::expectedToOptional(recipe.setUp(own));
  std::optional<Reduction> reduced;
  if (setup)
    reduced = llvm::expectedToOptional(reduceFresh(
        finding.beforeText, *setup, recipe, Deadline::ofWork(seconds)));
  return idOf(reduced ? reduced->result : finding);
}
