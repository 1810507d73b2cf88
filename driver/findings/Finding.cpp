#include "driver/findings/Finding.h"
#include "driver/findings/StoredJSON.h"
#include "support/Files.h"
#include "support/Message.h"
#include "support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>

using namespace isomer;
using llvm::createStringError;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

static constexpr int64_t format = 1;

static json::Value describe(const Result &result, const Recipe &recipe,
                            const Options &options) {
  json::Object object = std::move(*toJSON(result).getAsObject());
  object.erase("known");
  object.erase("fixed");
  object["format"] = format;
  const OptProgram *opt = recipe.tools.program.get();
  object["mlir"] =
      opt && !opt->release.empty() ? opt->release : LLVM_VERSION_STRING;
  object["transformation"] = json::Object{
      {"command", recipe.isCheck ? "check" : "verify"},
      {"passes", recipe.passes},
      {"rewrite", recipe.rewrite},
      {"drop-guard", recipe.droppedGuards},
      {"as-published", recipe.isAsPublished},
      {"disabled-patterns", recipe.disabledPatterns},
      {"exec", execNames[static_cast<size_t>(recipe.exec)]},
      {"shared-libs", !recipe.libraries.empty()},
      {"libraries",
       json::Array(llvm::map_range(recipe.libraries, absolutePath))},
      {"opt", recipe.tools.opt},
      {"load-pass-plugin", recipe.tools.passPlugins},
      {"load-dialect-plugin", recipe.tools.dialectPlugins},
      {"semantics", recipe.tools.semantics},
      {"pdl", recipe.pdl ? json::Object{{"file", recipe.pdl->file},
                                        {"text", recipe.pdl->text}}
                         : json::Value(nullptr)},
      {"plain-command", recipe.plainCommand(options)}};
  object["options"] = json::Object{
      {"assume-finite", options.assumesFinite},
      {"poison-inputs", options.allowsPoisonInputs},
      {"alias", options.allowsAliasing},
      {"assume", options.assumptions},
      {"allow-unregistered-dialect", options.allowsUnregisteredDialects},
      {"timeout", options.timeoutSeconds},
      {"memory", options.memoryMiB},
      {"seed", options.seed},
      {"oracles", options.question == Question::DoOraclesAgree}};
  return object;
}

/// `flags` are those of renameat2, by which a draft becomes the directory.
static llvm::Error write(const std::string &directory, unsigned flags,
                         const Result &result, const Recipe &recipe,
                         const Options &options) {
  StringRef parent = llvm::sys::path::parent_path(directory);
  // The path may have a % of its own.
  llvm::SmallString<128> draft;
  fs::createUniquePath("/.draft-%%%%%%%%", draft, /*MakeAbsolute=*/false);
  draft.insert(draft.begin(), parent.begin(), parent.end());
  llvm::scope_exit remove([&] { std::ignore = fs::remove_directories(draft); });
  if (std::error_code error = fs::create_directory(draft))
    return llvm::createFileError(directory, error);

  std::pair<StringRef, std::string> files[] = {
      {"/before.mlir", result.beforeText},
      {"/after.mlir", result.afterText},
      {"/before-pass.mlir", result.beforePassText},
      {"/after-pass.mlir", result.afterPassText},
      {"/finding.json",
       llvm::formatv("{0:2}\n", describe(result, recipe, options))}};
  for (const auto &[name, text] : files)
    if (!text.empty())
      if (std::error_code error = writeFile(draft + name, text))
        return llvm::createFileError(directory + name, error);
  // Another run may have stored the same finding meanwhile.
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, directory.c_str(), flags) !=
          0 &&
      errno != ENOTEMPTY && errno != EEXIST)
    return llvm::createFileError(directory, llvm::errnoAsErrorCode());
  // After an exchange, the draft has whatever else the user kept in the
  // directory.
  std::error_code error;
  for (fs::directory_iterator entry(draft, error), end;
       flags == RENAME_EXCHANGE && !error && entry != end;
       entry.increment(error))
    if (std::string kept =
            (directory + "/" + llvm::sys::path::filename(entry->path())).str();
        !fs::exists(kept) && !StringRef(kept).ends_with("-pass.mlir"))
      std::ignore = fs::rename(entry->path(), kept);
  return llvm::Error::success();
}

llvm::Expected<std::string>
isomer::storeFinding(StringRef run, const Result &result, const Recipe &recipe,
                     const Options &options, bool replaces) {
  std::string directory = (run.rtrim('/') + "/findings/" + result.id).str();
  if (replaces || !fs::exists(directory))
    if (llvm::Error error = write(directory, replaces ? RENAME_EXCHANGE : 0,
                                  result, recipe, options))
      return std::move(error);
  return directory;
}

llvm::Error StoredFinding::replace(Result result,
                                   const Recipe &newRecipe) const {
  result.file = origin.file;
  result.line = origin.line;
  result.column = origin.column;
  // Neither `.` nor a link is the directory's own name.
  llvm::SmallString<128> path;
  if (std::error_code error = fs::real_path(directory, path))
    return llvm::createFileError(directory, error);
  return write(std::string(path), RENAME_EXCHANGE, result, newRecipe, options);
}

llvm::Error StoredFinding::addExplanation(StringRef text) const {
  std::string path = directory + "/finding.json";
  llvm::Expected<json::Value> value = readStoredJSON(path, format);
  if (!value)
    return value.takeError();
  (*value->getAsObject())["explanation"] = toUTF8(text);
  return replaceFile(path, llvm::formatv("{0:2}\n", *value).str());
}

llvm::Expected<std::vector<std::string>> StoredFinding::find(StringRef path) {
  if (fs::exists(path + "/finding.json"))
    return std::vector{path.rtrim('/').str()};
  std::string parent = (path.rtrim('/') + "/findings").str();
  if (!fs::is_directory(parent))
    return createStringError(
        "it is neither a stored finding nor the directory of a run");
  std::vector<std::string> directories;
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error))
    // A kill can leave a draft behind.
    if (fs::is_directory(entry->path()) &&
        !llvm::sys::path::filename(entry->path()).starts_with("."))
      directories.push_back(entry->path());
  if (error)
    return llvm::errorCodeToError(error);
  llvm::sort(directories);
  return directories;
}

namespace isomer {
static bool fromJSON(const json::Value &value, Patterns &patterns,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("file", patterns.file) &&
         fields.map("text", patterns.text);
}
} // namespace isomer

static bool readRecipe(const json::Value &value, StoredFinding &finding,
                       json::Path path) {
  Recipe &recipe = finding.recipe;
  bool needsLibraries = false;
  json::ObjectMapper fields(value, path);
  std::string command, exec;
  if (!fields || !fields.map("command", command) ||
      !fields.map("passes", recipe.passes) ||
      !fields.map("rewrite", recipe.rewrite) ||
      !fields.map("drop-guard", recipe.droppedGuards) ||
      !fields.map("as-published", recipe.isAsPublished) ||
      !fields.map("exec", exec) || !fields.map("shared-libs", needsLibraries) ||
      !fields.mapOptional("disabled-patterns", recipe.disabledPatterns) ||
      !fields.mapOptional("libraries", recipe.libraries) ||
      !fields.map("opt", recipe.tools.opt) ||
      !fields.mapOptional("load-pass-plugin", recipe.tools.passPlugins) ||
      !fields.mapOptional("load-dialect-plugin", recipe.tools.dialectPlugins) ||
      !fields.mapOptional("semantics", recipe.tools.semantics) ||
      !fields.map("pdl", recipe.pdl) ||
      !fields.mapOptional("plain-command", finding.plainCommand))
    return false;
  if (needsLibraries && recipe.libraries.empty())
    recipe.libraries = {"LIBRARY"};
  recipe.isCheck = command == "check";
  recipe.exec = static_cast<Exec>(llvm::find(execNames, exec) - execNames);
  path.report("expected a known command and exec");
  return (recipe.isCheck || command == "verify") && recipe.exec <= Exec::Qemu;
}

static bool readOptions(const json::Value &value, Options &options,
                        json::Path path) {
  bool comparesOracles = false;
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("assume-finite", options.assumesFinite) ||
      !fields.map("poison-inputs", options.allowsPoisonInputs) ||
      !fields.map("alias", options.allowsAliasing) ||
      !fields.mapOptional("assume", options.assumptions) ||
      !fields.map("allow-unregistered-dialect",
                  options.allowsUnregisteredDialects) ||
      !fields.map("timeout", options.timeoutSeconds) ||
      !fields.map("memory", options.memoryMiB) ||
      !fields.map("seed", options.seed) ||
      !fields.mapOptional("oracles", comparesOracles))
    return false;
  if (comparesOracles)
    options.question = Question::DoOraclesAgree;
  path.report("expected positive limits");
  return options.hasValidLimits();
}

static bool readFinding(const json::Value &value, StoredFinding &finding,
                        json::Path path) {
  json::ObjectMapper fields(value, path);
  Result &origin = finding.origin;
  std::optional<std::string> function;
  if (!fromJSON(value, origin, path) || !fields.map("function", function) ||
      !fields.map("fp", origin.policy) || !fields.map("id", origin.id) ||
      !fields.map("file", origin.file) || !fields.map("line", origin.line) ||
      !fields.map("column", origin.column) ||
      !fields.mapOptional("mlir", finding.mlirVersion))
    return false;
  path.field("id").report("expected letters, digits and dashes");
  if (!isId(origin.id))
    return false;
  // JSON has lost the bytes of a name that was not UTF-8.
  if (!StringRef(origin.function).contains("\xEF\xBF\xBD"))
    finding.options.function = origin.function;
  const auto *name = llvm::find(policyNames, origin.policy);
  finding.options.policy = static_cast<FloatPolicy>(name - policyNames);
  path.field("fp").report("expected a known policy");
  auto part = [&](StringRef key) {
    const json::Value *found = value.getAsObject()->get(key);
    return found ? *found : nullptr;
  };
  return name != std::end(policyNames) &&
         readRecipe(part("transformation"), finding,
                    path.field("transformation")) &&
         readOptions(part("options"), finding.options, path.field("options"));
}

llvm::Expected<StoredFinding> StoredFinding::read(StringRef directory) {
  auto refuse = [](llvm::Error error) {
    return createStringError("cannot read finding.json: " +
                             llvm::toString(std::move(error)));
  };
  llvm::Expected<json::Value> value =
      readStoredJSON(directory + "/finding.json", format);
  if (!value)
    return refuse(value.takeError());
  StoredFinding finding;
  finding.directory = directory.rtrim('/');
  json::Path::Root root("finding");
  if (!readFinding(*value, finding, root))
    return refuse(root.getError());
  if (finding.plainCommand.empty())
    finding.plainCommand = finding.recipe.plainCommand(finding.options);
  return finding;
}

llvm::Expected<StoredFinding> StoredFinding::load(StringRef directory,
                                                  const Recipe &own) {
  llvm::Expected<StoredFinding> finding = read(directory);
  if (!finding)
    return finding;
  Recipe &recipe = finding->recipe;
  if (!recipe.libraries.empty() && own.libraries.empty())
    return createStringError(
        "it ran kernels from a library; name that with --shared-libs");
  if (!recipe.libraries.empty())
    recipe.libraries = own.libraries;
  if (recipe.exec == Exec::Qemu)
    recipe.emulator = own.emulator;
  // Another file would lack the pattern, and so seem to have fixed it.
  if (recipe.pdl && own.pdl &&
      llvm::sys::path::filename(recipe.pdl->file) ==
          llvm::sys::path::filename(own.pdl->file))
    recipe.pdl = own.pdl;

  if (!recipe.tools.semantics.empty() && own.tools.semantics.empty())
    finding->missingFlag = "--semantics";
  else if (recipe.tools.opt && recipe.passes && !own.tools.opt)
    finding->missingFlag = "--opt";
  else if (!recipe.tools.dialectPlugins.empty() &&
           own.tools.dialectPlugins.empty())
    finding->missingFlag = "--load-dialect-plugin";
  else if (!recipe.tools.passPlugins.empty() && !own.tools.opt &&
           own.tools.passPlugins.empty())
    finding->missingFlag = "--load-pass-plugin";
  recipe.tools = recipe.passes ? own.tools : own.tools.withoutOpt();
  return finding;
}

std::string isomer::replayCommand(StringRef directory, const Recipe &recipe) {
  std::vector<std::string> words{"isomer", "replay",
                                 (directory.starts_with("-") ? "./" : "") +
                                     directory.str()};
  llvm::append_range(words, recipe.replayFlags());
  return shellLine(words);
}
