#include "driver/Pipeline.h"
#include "driver/Source.h"
#include "oracles/native/Lowering.h"
#include "rewrites/Rewrite.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"

using namespace isomer;
using llvm::createStringError;
using llvm::StringRef;

void isomer::registerPasses() {
  mlir::registerAllPasses();
  registerRewritePasses();
  registerLoweringPass();
}

/// Splits a bare pipeline at its outermost commas, and opens the
/// `builtin.module(…)` that stands for the whole input.
static void appendStages(std::vector<std::string> &stages, StringRef pipeline,
                         bool isOutermost = true) {
  llvm::SmallVector<StringRef> parts;
  size_t start = 0;
  int depth = 0;
  for (auto [i, c] : llvm::enumerate(pipeline)) {
    depth += StringRef("({").contains(c) - StringRef(")}").contains(c);
    if (c == ',' && depth == 0)
      parts.push_back(pipeline.slice(std::exchange(start, i + 1), i).trim());
  }
  parts.push_back(pipeline.substr(start).trim());

  auto [anchor, inner] = parts[0].split('(');
  if (isOutermost && parts.size() == 1 && inner.consume_back(")") &&
      (anchor.rtrim() == "builtin.module" || anchor.rtrim() == "any"))
    return appendStages(stages, inner, /*isOutermost=*/false);
  for (StringRef part : parts)
    if (!part.empty())
      stages.push_back(part.str());
}

/// Whether a flag of mlir-opt is only about reading, printing or verifying.
static bool leavesIRAlone(StringRef flag) {
  return flag.starts_with("mlir-") || flag.starts_with("verify-") ||
         flag == "split-input-file";
}

/// A pipeline nested on an op that does not exist would silently do nothing.
static llvm::Error checkAnchors(StringRef stage, mlir::MLIRContext &context) {
  size_t start = 0;
  int braces = 0;
  for (auto [i, c] : llvm::enumerate(stage)) {
    braces += (c == '{') - (c == '}');
    if (braces > 0 || (c != '(' && c != ','))
      continue;
    StringRef name = stage.slice(std::exchange(start, i + 1), i).trim();
    if (c == '(' && context.getOrLoadDialect(name.split('.').first) &&
        !context.isOperationRegistered(name))
      return createStringError("there is no op '" + name +
                               "' to run passes on");
  }
  return llvm::Error::success();
}

llvm::Expected<Pipeline> Pipeline::parse(StringRef passes) {
  Pipeline pipeline;
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  if (passes.ltrim().starts_with("-"))
    llvm::cl::TokenizeGNUCommandLine(passes, saver, words);
  else
    appendStages(pipeline.stages, passes);

  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-"))
      return createStringError("'" + word + "' is not a flag of a pass");
    if (name == "pass-pipeline" || name == "p")
      appendStages(pipeline.stages, word.contains('=') || i + 1 == words.size()
                                        ? value
                                        : words[++i]);
    else if (name == "allow-unregistered-dialect")
      pipeline.allowsUnregisteredDialects = true;
    else if (!leavesIRAlone(name))
      pipeline.stages.push_back(
          (value.empty() ? name.str() : (name + "{" + value + "}").str()));
  }

  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  for (const std::string &stage : pipeline.stages)
    if (llvm::Error error = checkAnchors(stage, context))
      return std::move(error);
  mlir::PassManager manager(&context, mlir::ModuleOp::getOperationName(),
                            mlir::PassManager::Nesting::Implicit);
  if (llvm::Error error = pipeline.addTo(manager))
    return std::move(error);
  if (manager.empty())
    return createStringError("the pipeline names no pass");
  return pipeline;
}

llvm::Expected<Pipeline>
Pipeline::ofRewrite(StringRef name, llvm::ArrayRef<std::string> droppedGuards,
                    bool isAsPublished) {
  llvm::ArrayRef<const Rewrite *> all = allRewrites();
  const auto *found = std::ranges::find(all, name, &Rewrite::name);
  if (found == all.end())
    return createStringError("there is no rewrite '" + name +
                             "'; see 'isomer list rewrites'");
  std::string options = isAsPublished ? "as-published=true" : "";
  for (const std::string &guard : droppedGuards)
    if (!(*found)->findGuard(guard))
      return createStringError(name + " has no guard '" + guard +
                               "'; see 'isomer list guards'");
  if (!droppedGuards.empty())
    options += " drop-guard=" + llvm::join(droppedGuards, ",");
  return parse((name + "{" + options + "}").str());
}

Pipeline Pipeline::followedBy(llvm::ArrayRef<StringRef> passes) const {
  Pipeline longer = *this;
  longer.stages.insert(longer.stages.end(), passes.begin(), passes.end());
  return longer;
}

/// `parts` as a bare pipeline, in each way that leaves something out.
static std::vector<std::string> withoutOne(std::vector<std::string> parts) {
  std::vector<std::string> all;
  for (std::string &part : parts) {
    std::string own = std::exchange(part, "");
    auto add = [&] {
      all.push_back(llvm::join(
          llvm::make_filter_range(parts, std::not_fn(&std::string::empty)),
          ","));
    };
    add();
    if (auto [anchor, inner] = StringRef(own).split('(');
        !anchor.contains('{') && inner.consume_back(")")) {
      std::vector<std::string> nested;
      appendStages(nested, inner, /*isOutermost=*/false);
      for (const std::string &shorter : withoutOne(nested)) {
        part = (anchor + "(" + shorter + ")").str();
        add();
      }
    }
    part = own;
  }
  return all;
}

std::vector<std::string> Pipeline::shorterOnes() const {
  return withoutOne(stages);
}

/// A lone pass is nested where it can run, as its flag in mlir-opt is.
static mlir::LogicalResult addStage(StringRef stage, mlir::PassManager &manager,
                                    llvm::raw_ostream &errors) {
  auto [name, options] = stage.split('{');
  const mlir::PassRegistryEntry *entry =
      mlir::PassPipelineInfo::lookup(name.trim());
  if (!entry)
    entry = mlir::PassInfo::lookup(name.trim());
  if (!entry || (!options.empty() && !options.consume_back("}")))
    return mlir::parsePassPipeline(stage, manager, errors);
  return entry->addToPipeline(manager, options,
                              [&](const llvm::Twine &message) {
                                errors << message;
                                return mlir::failure();
                              });
}

llvm::Error Pipeline::addTo(mlir::PassManager &manager) const {
  for (const std::string &stage : stages) {
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (failed(addStage(stage, manager, errors)))
      return createStringError("cannot use '" + stage +
                               "': " + StringRef(message).trim());
  }
  return llvm::Error::success();
}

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
} // namespace

/// The pattern's C++ name without namespaces. The action only prints it.
static std::string patternName(const mlir::tracing::Action &action) {
  std::string text, name;
  llvm::raw_string_ostream stream(text);
  action.print(stream);
  StringRef rest = StringRef(text).split("pattern: ").second;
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
  return PipelineRunner(*this, module.getContext(), observer).run(module);
}

PipelineRunner::PipelineRunner(const Pipeline &pipeline,
                               mlir::MLIRContext *context,
                               PipelineObserver &observer)
    : manager(context, mlir::ModuleOp::getOperationName(),
              mlir::PassManager::Nesting::Implicit),
      observer(observer) {
  llvm::cantFail(pipeline.addTo(manager));
  // Observers verify, so that they can tell broken IR from a refusal.
  manager.enableVerifier(false);
  manager.addInstrumentation(std::make_unique<PassWatcher>(observer));
}

mlir::LogicalResult PipelineRunner::run(mlir::ModuleOp module) {
  mlir::MLIRContext *context = module.getContext();
  bool isConversion = false;
  context->registerActionHandler([&](llvm::function_ref<void()> transform,
                                     const mlir::tracing::Action &action) {
    llvm::SaveAndRestore scope(
        isConversion, isConversion || action.getTag() == "apply-conversion");
    if (action.getTag() != mlir::ApplyPatternAction::tag)
      return transform();
    observer.aroundPattern(
        patternName(action),
        llvm::cast<mlir::Operation *>(action.getContextIRUnits().front()),
        isConversion, transform);
  });
  llvm::scope_exit unregister([&] { context->registerActionHandler(nullptr); });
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
