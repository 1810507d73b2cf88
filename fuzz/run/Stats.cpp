#include "fuzz/run/Stats.h"
#include "driver/StoredJSON.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::StringRef;
namespace json = llvm::json;

static constexpr int64_t format = 1;

llvm::Expected<Stats> Stats::read(StringRef folder) {
  Stats stats;
  std::string path = (folder + "/stats.json").str();
  if (!llvm::sys::fs::exists(path))
    return stats;
  llvm::Expected<json::Value> value = readStoredJSON(path, format);
  if (!value)
    return llvm::createStringError(
        "cannot resume from " + path + ": " +
        llvm::toString(value.takeError()) +
        "; without that file, only the counts start again");
  const json::Object &object = *value->getAsObject();
  stats.seconds =
      std::clamp(object.getNumber("seconds").value_or(0), 0.0, 1e12);
  for (auto [name, count] : llvm::zip_equal(countNames, stats.counts.all))
    count = std::max<int64_t>(object.getInteger(name).value_or(0), 0);
  return stats;
}

static json::Object describe(double seconds, const CountsOf<uint64_t> &counts,
                             uint64_t coverage) {
  json::Object object{{"seconds", std::round(seconds * 1e3) / 1e3},
                      {"coverage", coverage}};
  for (auto [name, count] : llvm::zip_equal(countNames, counts.all))
    object[name] = count;
  return object;
}

llvm::Error Stats::write(StringRef folder) const {
  json::Array each;
  for (const OfTarget &target : targets) {
    json::Object own = describe(target.seconds, target.counts, target.coverage);
    own["name"] = target.name;
    each.push_back(std::move(own));
  }
  json::Object object = describe(seconds, counts, coverage);
  object["format"] = format;
  object["jobs"] = jobs;
  object["findings"] = findings;
  object["pipelines"] = std::move(each);
  return replaceFile(
      folder + "/stats.json",
      llvm::formatv("{0:2}\n", json::Value(std::move(object))).str());
}
