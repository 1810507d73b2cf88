#include "driver/pipeline/Pipeline.h"
#include "driver/input/Source.h"
#include "driver/opt/Opt.h"
#include "driver/pipeline/Flags.h"
#include "driver/pipeline/Patterns.h"
#include "oracles/native/Lowering.h"
#include "rewrites/Rewrite.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/StringSaver.h"

using namespace isomer;
using llvm::createStringError;
using llvm::StringRef;

void isomer::registerPasses() {
  mlir::registerAllPasses();
  registerRewritePasses();
  registerLoweringPass();
}

/// Null unless this process has such a pass, or such a named pipeline.
static const mlir::PassRegistryEntry *findPass(StringRef name) {
  const mlir::PassRegistryEntry *entry = mlir::PassPipelineInfo::lookup(name);
  return entry ? entry : mlir::PassInfo::lookup(name);
}

/// A pipeline nested on an op that does not exist would silently do nothing.
static llvm::Error checkAnchors(ArrayRef<PassTree> steps,
                                mlir::MLIRContext &context) {
  for (const PassTree &step : steps) {
    StringRef name = step.name;
    if (step.isNest && context.getOrLoadDialect(name.split('.').first) &&
        !context.isOperationRegistered(name))
      return createStringError("there is no op '" + name +
                               "' to run passes on");
    if (llvm::Error error = checkAnchors(step.steps, context))
      return error;
  }
  return llvm::Error::success();
}

static llvm::Error append(std::vector<PassTree> &stages, StringRef pipeline) {
  llvm::Expected<std::vector<PassTree>> steps = PassTree::parse(pipeline);
  if (!steps)
    return steps.takeError();
  llvm::append_range(stages, *steps);
  return llvm::Error::success();
}

llvm::Error Pipeline::addFlags(StringRef flags) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(flags, saver, words);
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-"))
      return createStringError("'" + word + "' is not a flag of a pass");
    if (name == "pass-pipeline" || name == "p") {
      if (llvm::Error error = append(
              stages,
              word.contains('=') || i + 1 == words.size() ? value : words[++i]))
        return error;
    } else if (name == "allow-unregistered-dialect") {
      allowsUnregisteredDialects = true;
    } else if (FlagKind kind = kindOfFlag(name, tools);
               kind != FlagKind::Idle) {
      PassTree flag{name.str(), value.trim().str()};
      if (kind == FlagKind::Setting)
        settings.push_back(flag.flag());
      else
        stages.push_back(flag);
    }
  }
  return llvm::Error::success();
}

llvm::Error Pipeline::placeForeignPasses() {
  bool needsAnchors = needsTextualPipeline();
  for (PassTree &stage : stages) {
    // The program would take an unknown --hoist for -h and more.
    if (stage.isNest || (tools.program->passes.contains(stage.name) &&
                         (!needsAnchors || findPass(stage.name))))
      continue;
    llvm::Expected<std::string> anchor =
        askForAnchor(optReadCommand(), stage.name);
    if (!anchor)
      return anchor.takeError();
    if (needsAnchors && !anchor->empty())
      stage = PassTree::nest(*anchor, {stage});
  }
  return llvm::Error::success();
}

llvm::Expected<Pipeline> Pipeline::read(StringRef passes,
                                        const Toolchain &tools) {
  Pipeline pipeline;
  pipeline.tools = tools;
  if (llvm::Error error = passes.ltrim().ltrim("\"'").starts_with("-")
                              ? pipeline.addFlags(passes)
                              : append(pipeline.stages, passes))
    return std::move(error);
  for (const PassTree &stage : pipeline.stages)
    if (StringRef name = StringRef(stage.name).split('=').first.ltrim('-');
        kindOfFlag(name, tools) == FlagKind::LoadsCode)
      return createStringError("give --" + name +
                               " to isomer itself, not among the passes");
  if (tools.program)
    if (llvm::Error error = pipeline.placeForeignPasses())
      return std::move(error);
  return pipeline;
}

llvm::Error Pipeline::check() const {
  if (stages.empty())
    return createStringError("the pipeline names no pass");
  if (isExternal())
    return checkOptCommand(optCommand());
  mlir::DialectRegistry registry;
  registerDialects(registry, tools.dialects.get());
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  if (llvm::Error error = checkAnchors(stages, context))
    return error;
  mlir::PassManager manager(&context, mlir::ModuleOp::getOperationName(),
                            mlir::PassManager::Nesting::Implicit);
  if (llvm::Error error = addTo(manager))
    return error;
  return manager.empty() ? createStringError("the pipeline names no pass")
                         : llvm::Error::success();
}

llvm::Expected<Pipeline> Pipeline::parse(StringRef passes,
                                         const Toolchain &tools) {
  llvm::Expected<Pipeline> pipeline = read(passes, tools);
  if (pipeline)
    if (llvm::Error error = pipeline->check())
      return std::move(error);
  return pipeline;
}

Pipeline Pipeline::ofPatterns(std::string patterns) {
  Pipeline pipeline;
  pipeline.patterns = std::move(patterns);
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
  llvm::cantFail(append(longer.stages, llvm::join(passes, ",")));
  return longer;
}

std::vector<std::string> Pipeline::shorterOnes() const {
  std::vector<std::string> all;
  for (const std::vector<PassTree> &shorter : withoutOne(stages))
    all.push_back(pipelineText(shorter));
  return all;
}

std::vector<Pipeline> Pipeline::steps() const {
  std::vector<Pipeline> steps;
  for (const PassTree &pass : eachPass(stages))
    steps.emplace_back(*this).stages = {pass};
  return steps;
}

/// A lone pass is nested where it can run, as its flag in mlir-opt is.
static mlir::LogicalResult addStage(const PassTree &stage,
                                    mlir::OpPassManager &manager,
                                    llvm::raw_ostream &errors) {
  const mlir::PassRegistryEntry *entry = findPass(stage.name);
  if (stage.isNest)
    return mlir::parsePassPipeline(stage.text(), manager, errors);
  if (!entry) {
    errors << "'" << stage.name << "' does not refer to a registered pass";
    return mlir::failure();
  }
  return entry->addToPipeline(manager, stage.options,
                              [&](const llvm::Twine &message) {
                                errors << message;
                                return mlir::failure();
                              });
}

/// A stage as --pass-pipeline needs it, which nests no pass by itself.
static std::string withAnchor(const PassTree &stage) {
  mlir::OpPassManager manager(mlir::ModuleOp::getOperationName(),
                              mlir::OpPassManager::Nesting::Implicit);
  if (stage.isNest || !mlir::PassInfo::lookup(stage.name) ||
      failed(addStage(stage, manager, llvm::nulls())))
    return stage.text();
  std::string text;
  llvm::raw_string_ostream out(text);
  manager.begin()->printAsTextualPipeline(out);
  StringRef anchor = StringRef(text).take_front(text.find_first_of("({"));
  return (anchor == stage.name ? stage : PassTree::nest(anchor, {stage}))
      .text();
}

std::string Pipeline::text() const {
  return llvm::join(llvm::map_range(stages, withAnchor), ",");
}

// The pass of a plugin has no flag, and no pass may pose as another flag.
bool Pipeline::needsTextualPipeline() const {
  return tools.bringsPasses() ||
         llvm::any_of(stages, [&](const PassTree &stage) {
           return stage.isNest ||
                  kindOfFlag(stage.name, tools) != FlagKind::Pass;
         });
}

std::vector<std::string> Pipeline::flags() const {
  std::vector<std::string> flags = settings;
  if (allowsUnregisteredDialects)
    flags.emplace_back("--allow-unregistered-dialect");
  if (needsTextualPipeline())
    flags.push_back("--pass-pipeline=builtin.module(" + text() + ")");
  else
    llvm::append_range(flags,
                       llvm::map_range(stages, std::mem_fn(&PassTree::flag)));
  return flags;
}

OptCommand Pipeline::optCommand() const {
  std::vector<std::string> words = tools.optCommand;
  llvm::append_range(words, flags());
  return {words, *tools.program};
}

OptCommand Pipeline::optReadCommand() const {
  std::vector<std::string> words = tools.optCommand;
  llvm::append_range(words, settings);
  if (allowsUnregisteredDialects)
    words.emplace_back("--allow-unregistered-dialect");
  return {words, *tools.program};
}

llvm::Error Pipeline::addTo(mlir::OpPassManager &manager) const {
  if (!patterns.empty())
    manager.addPass(createPatternsPass(patterns));
  for (const PassTree &stage : stages) {
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (failed(addStage(stage, manager, errors)))
      return createStringError("cannot use '" + stage.text() +
                               "': " + StringRef(message).trim());
  }
  return llvm::Error::success();
}
