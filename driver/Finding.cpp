#include "driver/Finding.h"
#include "driver/StoredJSON.h"
#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>

using namespace isomer;
using llvm::createStringError;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

static constexpr int64_t format = 1;

bool isomer::isFinding(Verdict verdict) {
  return verdict == Verdict::Different || verdict == Verdict::Crashed;
}

/// Its first few words, fit for a file name.
static std::string slugOf(StringRef text) {
  constexpr size_t maxLength = 60;
  std::string slug;
  for (char c : text.take_front(maxLength))
    if (llvm::isAlnum(c))
      slug += c;
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  return slug.empty() || slug.back() == '-' ? slug : slug + '-';
}

std::string isomer::nameFor(StringRef words, StringRef key) {
  return slugOf(words) +
         llvm::utohexstr(llvm::xxh3_64bits(key) >> 32, /*LowerCase=*/true, 8);
}

/// A message without the names, types and numbers of one program.
static std::string skeletonOf(StringRef message) {
  std::string skeleton;
  bool isQuoted = false;
  for (char c : message.split(" in function").first) {
    isQuoted ^= c == '\'';
    if (!isQuoted && llvm::isAlpha(c))
      skeleton += c;
  }
  return skeleton;
}

std::string isomer::idOf(const Result &result) {
  Blame blame = result.blame.value_or(Blame());
  bool isCrash = result.verdict == Verdict::Crashed;
  // IR that does not verify begins with the op that is broken.
  if (blame.op.empty() && isCrash)
    blame.op =
        StringRef(result.reason).split(": '").second.split("' op ").first;
  // A pattern is steadier than the frames: a wild jump may leave none.
  if (blame.pattern.empty() && !blame.frames.empty())
    blame.op = llvm::join(blame.frames, " ");
  // A pass alone is no cause. One id for all its bugs would hide the new ones.
  std::string culprit = !blame.pattern.empty() ? blame.pattern
                        : !blame.op.empty()    ? blame.op
                                               : result.function;
  std::string cause = llvm::join_items('\n', nameOf(result.verdict), blame.pass,
                                       culprit, blame.op);
  if (isCrash && blame.pattern.empty() && blame.op.empty())
    cause += skeletonOf(result.reason);
  return slugOf(blame.pass) + nameFor(culprit, cause);
}

static json::Value describe(const Result &result, const Recipe &recipe,
                            const Options &options) {
  json::Object object = std::move(*toJSON(result).getAsObject());
  object.erase("known");
  object["format"] = format;
  object["mlir"] = LLVM_VERSION_STRING;
  object["transformation"] =
      json::Object{{"command", recipe.isCheck ? "check" : "verify"},
                   {"passes", recipe.passes},
                   {"rewrite", recipe.rewrite},
                   {"drop-guard", recipe.droppedGuards},
                   {"as-published", recipe.isAsPublished},
                   {"exec", execNames[static_cast<size_t>(recipe.exec)]},
                   {"shared-libs", !recipe.libraries.empty()}};
  object["options"] = json::Object{
      {"assume-finite", options.assumesFinite},
      {"poison-inputs", options.allowsPoisonInputs},
      {"alias", options.allowsAliasing},
      {"allow-unregistered-dialect", options.allowsUnregisteredDialects},
      {"timeout", options.timeoutSeconds},
      {"memory", options.memoryMiB},
      {"seed", options.seed},
      {"oracles", options.comparesOracles}};
  return object;
}

/// `flags` are those of renameat2, by which a draft becomes the folder.
static llvm::Error write(const std::string &folder, unsigned flags,
                         const Result &result, const Recipe &recipe,
                         const Options &options) {
  StringRef parent = llvm::sys::path::parent_path(folder);
  llvm::SmallString<128> draft;
  fs::createUniquePath(parent + "/.draft-%%%%%%%%", draft,
                       /*MakeAbsolute=*/false);
  llvm::scope_exit remove([&] { std::ignore = fs::remove_directories(draft); });
  if (std::error_code error = fs::create_directory(draft))
    return llvm::createFileError(folder, error);

  std::pair<StringRef, std::string> files[] = {
      {"/before.mlir", result.beforeText},
      {"/after.mlir", result.afterText},
      {"/finding.json",
       llvm::formatv("{0:2}\n", describe(result, recipe, options))}};
  for (const auto &[name, text] : files)
    if (!text.empty())
      if (std::error_code error = writeFile(draft + name, text))
        return llvm::createFileError(folder + name, error);
  // Another run may have stored the same finding meanwhile.
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), flags) !=
          0 &&
      errno != ENOTEMPTY && errno != EEXIST)
    return llvm::createFileError(folder, llvm::errnoAsErrorCode());
  // After an exchange, the draft has whatever else the user kept in the folder.
  std::error_code error;
  for (fs::directory_iterator entry(draft, error), end;
       flags == RENAME_EXCHANGE && !error && entry != end;
       entry.increment(error))
    if (std::string kept =
            (folder + "/" + llvm::sys::path::filename(entry->path())).str();
        !fs::exists(kept))
      std::ignore = fs::rename(entry->path(), kept);
  return llvm::Error::success();
}

llvm::Expected<std::string> isomer::storeFinding(StringRef run,
                                                 const Result &result,
                                                 const Recipe &recipe,
                                                 const Options &options) {
  std::string folder = (run.rtrim('/') + "/findings/" + result.id).str();
  if (!fs::exists(folder))
    if (llvm::Error error = write(folder, 0, result, recipe, options))
      return std::move(error);
  return folder;
}

llvm::Error StoredFinding::replace(Result result,
                                   const Recipe &newRecipe) const {
  result.file = origin.file;
  result.line = origin.line;
  result.column = origin.column;
  // Neither `.` nor a link is the folder's own name.
  llvm::SmallString<128> path;
  if (std::error_code error = fs::real_path(folder, path))
    return llvm::createFileError(folder, error);
  return write(std::string(path), RENAME_EXCHANGE, result, newRecipe, options);
}

llvm::Expected<std::vector<std::string>> StoredFinding::find(StringRef path) {
  if (fs::exists(path + "/finding.json"))
    return std::vector{path.rtrim('/').str()};
  std::string parent = (path.rtrim('/') + "/findings").str();
  if (!fs::is_directory(parent))
    return createStringError(
        "it is neither a stored finding nor the folder of a run");
  std::vector<std::string> folders;
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error))
    // A kill can leave a draft behind.
    if (fs::is_directory(entry->path()) &&
        !llvm::sys::path::filename(entry->path()).starts_with("."))
      folders.push_back(entry->path());
  if (error)
    return llvm::errorCodeToError(error);
  llvm::sort(folders);
  return folders;
}

static bool readRecipe(const json::Value &value, Recipe &recipe,
                       bool &needsLibraries, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string command, exec;
  if (!fields || !fields.map("command", command) ||
      !fields.map("passes", recipe.passes) ||
      !fields.map("rewrite", recipe.rewrite) ||
      !fields.map("drop-guard", recipe.droppedGuards) ||
      !fields.map("as-published", recipe.isAsPublished) ||
      !fields.map("exec", exec) || !fields.map("shared-libs", needsLibraries))
    return false;
  recipe.isCheck = command == "check";
  recipe.exec = static_cast<Exec>(llvm::find(execNames, exec) - execNames);
  path.report("expected a known command and exec");
  return (recipe.isCheck || command == "verify") && recipe.exec <= Exec::Qemu;
}

static bool readOptions(const json::Value &value, Options &options,
                        json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("assume-finite", options.assumesFinite) ||
      !fields.map("poison-inputs", options.allowsPoisonInputs) ||
      !fields.map("alias", options.allowsAliasing) ||
      !fields.map("allow-unregistered-dialect",
                  options.allowsUnregisteredDialects) ||
      !fields.map("timeout", options.timeoutSeconds) ||
      !fields.map("memory", options.memoryMiB) ||
      !fields.map("seed", options.seed) ||
      !fields.mapOptional("oracles", options.comparesOracles))
    return false;
  path.report("expected positive limits");
  return options.hasValidLimits();
}

static bool readFinding(const json::Value &value, StoredFinding &finding,
                        bool &needsLibraries, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::optional<std::string> function;
  std::string policy;
  if (!fields || !fields.map("function", function) ||
      !fields.map("fp", policy) || !fields.map("id", finding.origin.id) ||
      !fields.map("file", finding.origin.file) ||
      !fields.map("line", finding.origin.line) ||
      !fields.map("column", finding.origin.column))
    return false;
  finding.options.function = function.value_or("");
  const auto *name = llvm::find(policyNames, policy);
  finding.options.policy = static_cast<FloatPolicy>(name - policyNames);
  path.field("fp").report("expected a known policy");
  auto part = [&](StringRef key) {
    const json::Value *found = value.getAsObject()->get(key);
    return found ? *found : nullptr;
  };
  return name != std::end(policyNames) &&
         readRecipe(part("transformation"), finding.recipe, needsLibraries,
                    path.field("transformation")) &&
         readOptions(part("options"), finding.options, path.field("options"));
}

llvm::Expected<StoredFinding> StoredFinding::load(StringRef folder,
                                                  const Recipe &own) {
  auto refuse = [](llvm::Error error) {
    return createStringError("cannot read finding.json: " +
                             llvm::toString(std::move(error)));
  };
  llvm::Expected<json::Value> value =
      readStoredJSON(folder + "/finding.json", format);
  if (!value)
    return refuse(value.takeError());

  StoredFinding finding;
  finding.folder = folder.rtrim('/');
  bool needsLibraries = false;
  json::Path::Root root("finding");
  if (!readFinding(*value, finding, needsLibraries, root))
    return refuse(root.getError());
  if (needsLibraries && own.libraries.empty())
    return createStringError(
        "it ran kernels from a library; name that with --shared-libs");
  if (needsLibraries)
    finding.recipe.libraries = own.libraries;
  if (finding.recipe.exec == Exec::Qemu)
    finding.recipe.emulator = own.emulator;
  return finding;
}
