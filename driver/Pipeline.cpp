#include "driver/Pipeline.h"
#include "driver/Patterns.h"
#include "driver/Source.h"
#include "driver/opt/Opt.h"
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

bool isomer::leavesIRAlone(StringRef flag) {
  static constexpr StringRef prefixes[] = {"emit-bytecode", "mlir-", "remark-",
                                           "remarks-", "verify-"};
  static constexpr StringRef names[] = {"debug",
                                        "debug-only",
                                        "dump-pass-pipeline",
                                        "elide-resource-data-from-bytecode",
                                        "help",
                                        "info-output-file",
                                        "list-passes",
                                        "log-actions-to",
                                        "log-mlir-actions-filter",
                                        "no-implicit-module",
                                        "o",
                                        "output-split-marker",
                                        "profile-actions-to",
                                        "show-dialects",
                                        "split-input-file",
                                        "stats",
                                        "version"};
  return llvm::is_contained(names, flag) ||
         llvm::any_of(prefixes, [&](StringRef prefix) {
           return flag.starts_with(prefix);
         });
}

bool isomer::loadsCode(StringRef flag) {
  return llvm::is_contained({"load", "load-dialect-plugin", "load-pass-plugin"},
                            flag);
}

/// Null unless this process has such a pass, or such a named pipeline.
static const mlir::PassRegistryEntry *findPass(StringRef name) {
  const mlir::PassRegistryEntry *entry = mlir::PassPipelineInfo::lookup(name);
  return entry ? entry : mlir::PassInfo::lookup(name);
}

static StringRef passOf(StringRef stage) {
  return stage.take_front(stage.find_first_of("{(=")).trim().ltrim('-');
}

/// The op and the inside of a nested pipeline, or nothing for a lone pass.
static std::optional<std::pair<StringRef, StringRef>> unnest(StringRef stage) {
  auto [anchor, inner] = stage.split('(');
  if (anchor.contains('{') || !inner.consume_back(")"))
    return std::nullopt;
  return {{anchor, inner}};
}

static std::string flagOf(StringRef stage) {
  auto [name, options] = stage.split('{');
  options.consume_back("}");
  return ("--" + name.trim() + (options.trim().empty() ? "" : "=") +
          options.trim())
      .str();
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

llvm::Error Pipeline::addFlags(StringRef flags) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(flags, saver, words);
  std::vector<std::string> unknown;
  bool hasPipeline = false;
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    auto [name, value] = word.ltrim('-').split('=');
    if (!word.starts_with("-"))
      return createStringError("'" + word + "' is not a flag of a pass");
    if (name == "pass-pipeline" || name == "p") {
      hasPipeline = true;
      appendStages(stages, word.contains('=') || i + 1 == words.size()
                               ? value
                               : words[++i]);
    } else if (name == "allow-unregistered-dialect") {
      allowsUnregisteredDialects = true;
    } else if (!leavesIRAlone(name)) {
      stages.push_back(value.empty() ? name.str()
                                     : (name + "{" + value + "}").str());
      if (!findPass(name) && !loadsCode(name))
        unknown.push_back(stages.back());
    }
  }
  // An opt program takes no pass's flag beside a pipeline, so these are its
  // own.
  if (tools.opt && hasPipeline)
    for (const std::string &stage : unknown) {
      llvm::erase(stages, stage);
      settings.push_back(flagOf(stage));
    }
  return llvm::Error::success();
}

llvm::Expected<Pipeline> Pipeline::read(StringRef passes,
                                        const Toolchain &tools) {
  Pipeline pipeline;
  pipeline.tools = tools;
  if (!passes.ltrim().ltrim("\"'").starts_with("-"))
    appendStages(pipeline.stages, passes);
  else if (llvm::Error error = pipeline.addFlags(passes))
    return std::move(error);
  for (const std::string &stage : pipeline.stages)
    if (StringRef name = passOf(stage); loadsCode(name))
      return createStringError("give --" + name +
                               " to isomer itself, not among the passes");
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
  for (const std::string &stage : stages)
    if (llvm::Error error = checkAnchors(stage, context))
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
    if (auto nest = unnest(own)) {
      std::vector<std::string> nested;
      appendStages(nested, nest->second, /*isOutermost=*/false);
      for (const std::string &shorter : withoutOne(nested)) {
        part = (nest->first + "(" + shorter + ")").str();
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

static std::vector<std::string> eachPass(ArrayRef<std::string> stages) {
  std::vector<std::string> all;
  for (const std::string &stage : stages)
    if (auto nest = unnest(stage)) {
      std::vector<std::string> nested;
      appendStages(nested, nest->second, /*isOutermost=*/false);
      for (const std::string &pass : eachPass(nested))
        all.push_back((nest->first + "(" + pass + ")").str());
    } else {
      all.push_back(stage);
    }
  return all;
}

std::vector<Pipeline> Pipeline::steps() const {
  std::vector<Pipeline> steps;
  for (const std::string &pass : eachPass(stages))
    steps.emplace_back(*this).stages = {pass};
  return steps;
}

/// A lone pass is nested where it can run, as its flag in mlir-opt is.
static mlir::LogicalResult addStage(StringRef stage,
                                    mlir::OpPassManager &manager,
                                    llvm::raw_ostream &errors) {
  auto [name, options] = stage.split('{');
  const mlir::PassRegistryEntry *entry = findPass(name.trim());
  if (!entry || (!options.empty() && !options.consume_back("}")))
    return mlir::parsePassPipeline(stage, manager, errors);
  return entry->addToPipeline(manager, options,
                              [&](const llvm::Twine &message) {
                                errors << message;
                                return mlir::failure();
                              });
}

/// A stage as --pass-pipeline needs it, which nests no pass by itself.
static std::string withAnchor(const std::string &stage) {
  mlir::OpPassManager manager(mlir::ModuleOp::getOperationName(),
                              mlir::OpPassManager::Nesting::Implicit);
  if (unnest(stage) || !mlir::PassInfo::lookup(passOf(stage)) ||
      failed(addStage(stage, manager, llvm::nulls())))
    return stage;
  std::string text;
  llvm::raw_string_ostream out(text);
  manager.begin()->printAsTextualPipeline(out);
  auto nest = unnest(text);
  return nest ? (nest->first + "(" + stage + ")").str() : stage;
}

std::string Pipeline::text() const {
  return llvm::join(llvm::map_range(stages, withAnchor), ",");
}

std::vector<std::string> Pipeline::flags() const {
  std::vector<std::string> flags = settings;
  if (allowsUnregisteredDialects)
    flags.emplace_back("--allow-unregistered-dialect");
  // The pass of a plugin has no flag, and no pass may pose as another flag.
  if (!settings.empty() || tools.bringsPasses() ||
      llvm::any_of(stages, [](StringRef stage) {
        return unnest(stage) || leavesIRAlone(passOf(stage));
      }))
    flags.push_back("--pass-pipeline=builtin.module(" + text() + ")");
  else
    llvm::append_range(flags, llvm::map_range(stages, flagOf));
  return flags;
}

std::vector<std::string> Pipeline::optCommand() const {
  std::vector<std::string> words = tools.optCommand;
  llvm::append_range(words, flags());
  return words;
}

std::vector<std::string> Pipeline::optReadCommand() const {
  std::vector<std::string> words = tools.optCommand;
  llvm::append_range(words, settings);
  if (allowsUnregisteredDialects)
    words.emplace_back("--allow-unregistered-dialect");
  return words;
}

llvm::Error Pipeline::addTo(mlir::OpPassManager &manager) const {
  if (!patterns.empty())
    manager.addPass(createPatternsPass(patterns));
  for (const std::string &stage : stages) {
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (!unnest(stage) && !findPass(passOf(stage)))
      errors << "'" << passOf(stage) << "' does not refer to a registered pass";
    if (!message.empty() || failed(addStage(stage, manager, errors)))
      return createStringError("cannot use '" + stage +
                               "': " + StringRef(message).trim());
  }
  return llvm::Error::success();
}
