#include "patterns/proof/Subject.h"
#include "driver/findings/Finding.h"
#include "patterns/instances/Ops.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mlir;

namespace isomer::patterns {

/// A pass that has changed a few ops so often, or has so often come back to
/// where it was, will not end.
static constexpr unsigned maxChanges = 300, maxRepeats = 30;

PdlSubject::PdlSubject(pdl::PatternOp pattern) : compiled(compile(pattern)) {}

std::optional<Change> PdlSubject::applyTo(Operation *root) const {
  PatternApplicator applicator(compiled);
  applicator.applyDefaultCostModel();
  std::optional<Change> change;
  llvm::CrashRecoveryContext().RunSafely(
      [&] { change = applyOnce(applicator, root); });
  return change;
}

std::optional<Rewritten> PdlSubject::rewrite(const Instance &instance) {
  IRMapping copies;
  last = cast<ModuleOp>(instance.module.get()->clone(copies));
  std::optional<Change> change = applyTo(copies.lookup(instance.root));
  // What a crash has left cannot even be freed.
  if (!change) {
    last.release();
    return Rewritten();
  }
  if (!change->hasMatched)
    return std::nullopt;
  return Rewritten{verifies(*last) ? *last : nullptr};
}

PassSubject::PassSubject(const Pipeline &pipeline, const Options &options,
                         Source &source, std::string pattern)
    : pipeline(pipeline), watcher(source, nullptr), options(options),
      source(source) {
  // An opt program shows no patterns.
  if (!pipeline.isExternal())
    watcher.pattern = std::move(pattern);
}

void PassSubject::Watcher::aroundPattern(StringRef name, Operation *,
                                         bool isConversion,
                                         function_ref<void()> attempt) {
  if (numRepeats > maxRepeats || states.size() > maxChanges)
    return;
  bool isWanted = name == pattern;
  hasFired |= isWanted && isConversion;
  isInPattern = isWanted;
  llvm::hash_code start = quickHash(module);
  attempt();
  isInPattern = false;
  bool hasChanged = quickHash(module) != start;
  numRepeats +=
      hasChanged && !isConversion && !states.insert(hashOf(module)).second;
  hasFired |= isWanted && hasChanged;
}

std::optional<Rewritten> PassSubject::rewrite(const Instance &instance) {
  watcher.states.clear();

  watcher.numRepeats = 0;
  watcher.hasFired = watcher.isInPattern = false;
  if (!transformer)
    transformer =
        std::make_unique<Transformer>(source, pipeline, options, watcher);
  std::optional<Result> failure;
  bool hasCrashed = !llvm::CrashRecoveryContext().RunSafely(
      [&] { failure = transformer->run(*instance.module); });
  if (hasCrashed)
    std::ignore = transformer.release();
  if (!watcher.pattern.empty() && !watcher.hasFired && !watcher.isInPattern)
    return std::nullopt;
  bool isEndless =
      watcher.states.size() > maxChanges ||
      (watcher.numRepeats > maxRepeats &&
       (!excusesWayIn || watcher.states.contains(hashOf(*instance.module))));
  if (hasCrashed || isEndless || (failure && isFinding(failure->verdict)))
    return Rewritten();
  if (failure ||
      (watcher.pattern.empty() &&
       (pipeline.isExternal()
            ? toText(transformer->after()) == toText(*instance.module)
            : hashOf(transformer->after()) == hashOf(*instance.module))))
    return std::nullopt;
  return Rewritten{transformer->after()};
}

} // namespace isomer::patterns
