#include "reports/Baseline.h"
#include "driver/findings/StoredJSON.h"
#include "support/Files.h"
#include "support/Message.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace isomer;
namespace json = llvm::json;

static constexpr int64_t format = 1;

/// From the working directory, however it was spelt.
static std::string plainPath(StringRef file, StringRef here) {
  llvm::SmallString<128> path(file);
  llvm::sys::path::remove_dots(path);
  StringRef plain = path;
  plain.consume_front(here);
  return plain.str();
}

/// Calls `visit` with names that stay the same when the lines of a file move.
static void
forEachPlace(ArrayRef<Result> results,
             llvm::function_ref<void(const Result &, const std::string &,
                                     const std::string &)>
                 visit) {
  llvm::StringMap<unsigned> counts;
  llvm::SmallString<128> here;
  if (!llvm::sys::fs::current_path(here))
    here += "/";
  for (const Result &result : results) {
    std::string file = toUTF8(plainPath(result.file, here) +
                              (result.run ? " " + result.run->passes : ""));
    std::string function = toUTF8(result.function);
    // Chunks may hold functions of one name.
    if (unsigned count = counts[llvm::join_items('\n', file, function)]++)
      function += " " + std::to_string(count + 1);
    visit(result, file, function);
  }
}

/// No change is as good as a proof.
static Verdict strengthOf(Verdict verdict) {
  return verdict == Verdict::Unchanged ? Verdict::Proved : verdict;
}

Baseline Baseline::of(ArrayRef<Result> results) {
  Baseline baseline;
  forEachPlace(results, [&](const Result &result, const std::string &file,
                            const std::string &function) {
    if (result.verdict <= Verdict::Unchanged && !result.function.empty())
      baseline.verdicts[file][function] = result.verdict;
  });
  return baseline;
}

llvm::Expected<Baseline> Baseline::read(StringRef path) {
  llvm::Expected<json::Value> value = readStoredJSON(path, format);
  if (!value)
    return llvm::createFileError(path, value.takeError());
  std::map<std::string, std::map<std::string, std::string>> names;
  json::Path::Root root("the file");
  if (!json::ObjectMapper(*value, root).map("verdicts", names))
    return llvm::createFileError(path, root.getError());
  Baseline baseline;
  for (const auto &[file, functions] : names)
    for (const auto &[function, name] : functions) {
      const auto *found = llvm::find(verdictNames, name);
      if (found == verdictNames.end())
        return llvm::createFileError(
            path,
            llvm::createStringError("there is no verdict '" + name + "'"));
      baseline.verdicts[file][function] =
          static_cast<Verdict>(found - verdictNames.begin());
    }
  return baseline;
}

llvm::Error Baseline::write(StringRef path) const {
  json::Object files;
  for (const auto &[file, functions] : verdicts) {
    json::Object names;
    for (const auto &[function, verdict] : functions)
      names[function] = nameOf(verdict);
    files[file] = std::move(names);
  }
  json::Value value =
      json::Object{{"format", format}, {"verdicts", std::move(files)}};
  return replaceFile(path, llvm::formatv("{0:2}\n", value).str());
}

Baseline::Comparison Baseline::compare(ArrayRef<Result> results) const {
  Comparison comparison;
  auto &[falls, numMet, numMissing] = comparison;
  // Those that have no result of their own now, and the result that may stand
  // for them.
  auto missing = verdicts;
  std::map<std::string, const Result *> wholes;
  forEachPlace(results, [&](const Result &result, const std::string &file,
                            const std::string &function) {
    if (result.function.empty() && !result.isExpected)
      wholes.try_emplace(file, &result);
    auto old = missing[file].extract(function);
    numMet += !old.empty();
    if (old && !result.isKnown &&
        strengthOf(result.verdict) > strengthOf(old.mapped()))
      falls.emplace_back(&result, old.mapped());
  });
  for (const auto &[file, result] : wholes)
    if (!missing[file].empty())
      falls.emplace_back(result, missing[file].begin()->second);
  for (const auto &functions : llvm::make_second_range(missing))
    numMissing += functions.size();
  return comparison;
}
