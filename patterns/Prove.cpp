#include "patterns/Prove.h"
#include "driver/ResultMessage.h"
#include "driver/findings/Finding.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "fuzz/reducer/Reducer.h"
#include "patterns/Verdicts.h"
#include "patterns/repair/Repair.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::createStringError;

static Task taskOf(const RuleFile &file, const Rule &rule, Recipe recipe,
                   Options options, Language language) {
  if (!recipe.passes && !recipe.rewrite)
    recipe.pdl = Patterns{absolutePath(StringRef(file.path).contains('/')
                                           ? file.path
                                           : "./" + file.path),
                          rule.pdl};
  // Another rule could hide a fault of this one, or be blamed for it.
  for (const Rule &other : file.rules)
    if (!recipe.pdl && !recipe.tools.opt && file.language == Language::Drr &&
        other.name == other.ownName() && other.name != rule.ownName())
      recipe.disabledPatterns.push_back(other.name);
  // An operand may come from any op, but the tensor dialects have no poison.
  options.allowsPoisonInputs |=
      !llvm::Regex(R"(operation "(tosa|onnx|stablehlo|chlo)\.)")
           .match(rule.pdl);
  options.function.clear();
  return {file, rule, std::move(recipe), std::move(options), language};
}

/// Returns the repaired text of each rule, which is empty where there is none.
static std::vector<std::string>
proveFile(const RuleFile &file, const Recipe &recipe, const Options &options,
          Language language, Source &source, RecipeReport report) {
  std::vector<Task> tasks;
  for (const Rule &rule : file.rules)
    if (options.function.empty() || options.function == rule.ownName())
      tasks.push_back(taskOf(file, rule, recipe, options, language));
  Productions table = Productions::all();
  std::vector<std::string> repaired(file.rules.size());
  std::optional<Result> last;
  runWorkers(
      tasks.size(), options.jobs,
      {6 * Deadline::backstopFor(options.timeoutSeconds), options.memoryMiB},
      [&](size_t i, const Channel &channel) {
        decideRule(tasks[i], source, table, [&](const Result &result) {
          ResultMessage{result}.send(channel);
        });
      },
      [&](size_t, StringRef message) {
        last = decodeMessage<ResultMessage>(message).result;
        return true;
      },
      [&](size_t i, const Ending &ending) {
        const Rule &rule = tasks[i].rule;
        Result result =
            std::exchange(last, std::nullopt)
                .value_or(Chunk().result(Verdict::Unknown,
                                         "its check " + ending.description));
        std::tie(result.file, result.line, result.column) =
            std::tie(rule.file, rule.line, rule.column);
        result.advice = result.advice.value_or(Advice());
        result.function = result.advice->pattern = rule.name;
        result.policy = nameOf(options.policy);
        result.seconds = ending.seconds;
        repaired[&rule - file.rules.data()] = result.advice->repaired;
        if (ending.kind != Ending::Finished && isFinding(result.verdict))
          result.hint = "the search for a guard " + ending.description;
        report(result, tasks[i].recipe, tasks[i].options);
      });
  return repaired;
}

static llvm::Error checkSettings(const ProveSettings &settings,
                                 const Recipe &recipe, const Options &options) {
  bool isCompiled = recipe.passes || recipe.rewrite;
  if (!isCompiled && (recipe.tools.opt || recipe.isAsPublished ||
                      !recipe.droppedGuards.empty()))
    return createStringError("--opt goes with --passes, and --drop-guard and "
                             "--as-published with --rewrite");
  if (!settings.repairPath.empty() && (isCompiled || settings.paths.size() > 1))
    return createStringError(
        "--repair takes one file, whose patterns are not compiled");
  if (languageOf(settings.repairPath) == Language::Drr &&
      languageOf(settings.paths[0]) != Language::Drr)
    return createStringError("--repair writes DRR only for DRR");
  return isCompiled ? recipe.setUp(options).takeError()
                    : llvm::Error::success();
}

llvm::Error provePatterns(const ProveSettings &settings, const Recipe &recipe,
                          Options options, RecipeReport report) {
  if (llvm::Error error = checkSettings(settings, recipe, options))
    return error;
  recipe.tools.configure(options);
  Source source(chunkOf(""), options);
  ProgramGenerator::loadDialects(source.context);
  Language language = languageOf(settings.repairPath);
  unsigned numResults = 0, numUnrepaired = 0;
  auto count = [&](const Result &result, const auto &...rest) {
    ++numResults;
    numUnrepaired +=
        isFinding(result.verdict) && result.advice->repaired.empty();
    report(result, rest...);
  };
  for (const std::string &path : settings.paths) {
    llvm::Expected<RuleFile> file =
        RuleFile::read(path, settings.includes, source, options,
                       recipe.passes || recipe.rewrite);
    if (!file) {
      Result result = Chunk{path}.result(Verdict::Invalid, "it cannot be read");
      result.diagnostics = llvm::toString(file.takeError()) + "\n";
      result.policy = nameOf(options.policy);
      count(result, recipe, options);
      continue;
    }
    std::vector<std::string> repaired =
        proveFile(*file, recipe, options, language, source, count);
    if (settings.repairPath.empty())
      continue;
    llvm::Expected<std::string> text =
        assemble(*file, repaired, language, source);
    if (llvm::Error error =
            text ? replaceFile(settings.repairPath, *text) : text.takeError())
      return error;
    if (numUnrepaired > 0)
      llvm::WithColor::warning(llvm::errs(), "isomer")
          << printable(settings.repairPath) << " still has " << numUnrepaired
          << " of the wrong patterns as they were\n";
  }
  return numResults > 0 ? llvm::Error::success()
                        : createStringError("there is no pattern called " +
                                            options.function);
}

} // namespace isomer::patterns
