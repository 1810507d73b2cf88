#include "fuzz/run/Stats.h"
#include "driver/findings/StoredJSON.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::StringRef;
namespace json = llvm::json;

static constexpr int64_t format = 1;

static double secondsOf(const json::Object &object) {
  return std::clamp(object.getNumber("seconds").value_or(0), 0.0, 1e12);
}

static uint64_t countOf(const json::Object &object, StringRef key) {
  return std::max<int64_t>(object.getInteger(key).value_or(0), 0);
}

llvm::Expected<Stats> Stats::read(StringRef directory) {
  Stats stats;
  std::string path = (directory + "/stats.json").str();
  if (!llvm::sys::fs::exists(path))
    return stats;
  llvm::Expected<json::Value> value = readStoredJSON(path, format);
  if (!value)
    return value.takeError();
  const json::Object &object = *value->getAsObject();
  stats.seconds = secondsOf(object);
  for (auto [name, count] : llvm::zip_equal(countNames, stats.counts.all))
    count = countOf(object, name);
  stats.coverage = countOf(object, "coverage");
  stats.findings = countOf(object, "findings");
  stats.shard = countOf(object, "shard");
  stats.numShards = std::max<uint64_t>(countOf(object, "shards"), 1);
  stats.isFinished = object.getBoolean("finished").value_or(true);
  if (const json::Array *history = object.getArray("history"))
    for (const json::Value &entry : *history)
      if (const json::Object *moment = entry.getAsObject())
        stats.history.push_back({secondsOf(*moment),
                                 countOf(*moment, "coverage"),
                                 countOf(*moment, "findings")});
  return stats;
}

void Stats::addToHistory(bool isFinal) {
  // The gaps grow, so that a night has a few hundred moments.
  if (isFinal || history.empty() ||
      seconds >= 1.01 * history.back().seconds + 0.5)
    history.push_back({seconds, coverage, findings});
}

static json::Object describe(double seconds, const CountsOf<uint64_t> &counts,
                             uint64_t coverage) {
  json::Object object{{"seconds", std::round(seconds * 1e3) / 1e3},
                      {"coverage", coverage}};
  for (auto [name, count] : llvm::zip_equal(countNames, counts.all))
    object[name] = count;
  return object;
}

llvm::Error Stats::write(StringRef directory) const {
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
  object["shard"] = shard;
  object["shards"] = numShards;
  object["finished"] = isFinished;
  json::Array moments;
  for (const Moment &moment : history)
    moments.push_back(
        json::Object{{"seconds", std::round(moment.seconds * 8) / 8},
                     {"coverage", moment.coverage},
                     {"findings", moment.findings}});
  object["history"] = std::move(moments);
  object["pipelines"] = std::move(each);
  return replaceFile(
      directory + "/stats.json",
      llvm::formatv("{0:2}\n", json::Value(std::move(object))).str());
}
