// Runs a pipeline under an observer.

#include "driver/input/Source.h"
#include "driver/opt/PassDumps.h"
#include "driver/pipeline/Pipeline.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

namespace {
struct PassWatcher : mlir::PassInstrumentation {
  explicit PassWatcher(PipelineObserver &observer) : observer(observer) {}

  // The passes that only run nested pipelines have no name.
  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    if (!pass->getArgument().empty())
      observer.beforePass(pass->getArgument());
  }
  void runAfterPass(mlir::Pass *pass, mlir::Operation *op) override {
    if (!pass->getArgument().empty())
      observer.afterPass(pass->getArgument(), op);
  }

  PipelineObserver &observer;
};

/// Preloaded transform scripts live in the context, where the next run's would
/// clash with them. This puts the library back as it was.
class ScopedTransformLibrary {
public:
  explicit ScopedTransformLibrary(mlir::MLIRContext *context)
      : context(context) {
    mlir::IRMapping mapping;
    if (mlir::Region *scripts = library())
      scripts->cloneInto(&saved, mapping);
    else
      saved.emplaceBlock();
  }
  ~ScopedTransformLibrary() {
    if (mlir::Region *scripts = library())
      scripts->takeBody(saved);
  }

private:
  mlir::Region *library() const {
    auto *dialect =
        context->getLoadedDialect<mlir::transform::TransformDialect>();
    return dialect ? &dialect->getLibraryModule().getBodyRegion() : nullptr;
  }

  mlir::MLIRContext *context;
  mlir::Region saved;
};
} // namespace

std::string isomer::patternName(StringRef action) {
  std::string name;
  StringRef rest = action.split("pattern: ").second;
  while (rest.contains("::")) {
    auto [scope, inner] = rest.split("::");
    if (!scope.consume_back("(anonymous namespace)") &&
        !scope.consume_back("{anonymous}"))
      scope = scope.take_front(scope.find_last_of("<, ") + 1);
    name += scope;
    rest = inner;
  }
  return name + rest.str();
}

mlir::LogicalResult Pipeline::run(mlir::ModuleOp module,
                                  PipelineObserver &observer) const {
  if (!isExternal())
    return PipelineRunner(*this, module.getContext(), observer).run(module);
  PassDumps log = dumpPasses(optCommand(), printGeneric(module));
  for (const PassDumps::Dump &dump : log.dumps) {
    observer.beforePass(dump.pass);
    if (failed(dump.replace(module)))
      return mlir::failure();
    observer.afterPass(dump.pass, module);
  }
  return mlir::success(log.hasSucceeded);
}

PipelineRunner::PipelineRunner(const Pipeline &pipeline,
                               mlir::MLIRContext *context,
                               PipelineObserver &observer)
    : manager(context, mlir::ModuleOp::getOperationName(),
              mlir::PassManager::Nesting::Implicit),
      observer(observer), disabledPatterns(pipeline.disabledPatterns) {
  llvm::cantFail(pipeline.addTo(manager));
  // Observers verify, so that they can tell broken IR from a refusal.
  manager.enableVerifier(false);
  manager.addInstrumentation(std::make_unique<PassWatcher>(observer));
}

mlir::LogicalResult PipelineRunner::run(mlir::ModuleOp module) {
  mlir::MLIRContext *context = module.getContext();
  bool isConversion = false, isInPattern = false;
  context->registerActionHandler([&](llvm::function_ref<void()> transform,
                                     const mlir::tracing::Action &action) {
    llvm::SaveAndRestore scope(
        isConversion, isConversion || action.getTag() == "apply-conversion");
    if (action.getTag() != mlir::ApplyPatternAction::tag)
      return transform();
    // The action only prints the name.
    std::string text;
    llvm::raw_string_ostream stream(text);
    action.print(stream);
    std::string name = patternName(text);
    if (llvm::is_contained(disabledPatterns, name))
      return;
    // A PDL pattern has none, but the one that wraps it does.
    if (name.empty() && isInPattern)
      return transform();
    llvm::SaveAndRestore inside(isInPattern, true);
    observer.aroundPattern(
        name, llvm::cast<mlir::Operation *>(action.getContextIRUnits().front()),
        isConversion, transform);
  });
  llvm::scope_exit unregister([&] { context->registerActionHandler(nullptr); });
  ScopedTransformLibrary library(context);
  return manager.run(module);
}

llvm::hash_code isomer::quickHash(mlir::Operation *op) {
  llvm::hash_code hash(0);
  op->walk([&](mlir::Operation *inner) {
    hash = llvm::hash_combine(
        hash, inner, inner->getBlock(), inner->getName(),
        inner->getRawDictionaryAttrs(), inner->hashProperties(),
        llvm::hash_combine_range(inner->getOperands()),
        llvm::hash_combine_range(inner->getResultTypes()));
  });
  return hash;
}
