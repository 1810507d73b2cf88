#include "reports/digest/Digest.h"
#include "driver/findings/KnownFindings.h"
#include "driver/findings/StoredResults.h"
#include "driver/input/Source.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace isomer;
using llvm::formatv;
namespace fs = llvm::sys::fs;

/// A report names no more shards than this.
static constexpr size_t maxGaps = 1000;

const Result *Digest::Finding::result() const {
  return stored ? &stored->origin : places.empty() ? nullptr : &places[0];
}

size_t Digest::count(Finding::Status status) const {
  return std::ranges::count(findings, status, &Finding::status);
}

std::string Digest::countsOfFindings() const {
  std::string text =
      formatv("{0} new, {1} known, {2} fixed", count(Finding::New),
              count(Finding::Known), count(Finding::Fixed));
  if (size_t unseen = count(Finding::Unseen))
    text += formatv(", {0} unseen", unseen);
  return text;
}

Tally Digest::summary() const {
  Tally summary;
  for (const Result &result : results)
    summary.add(result);
  return summary;
}

namespace {
class Merger {
public:
  /// Returns whether the directory is that of a run or of a finding.
  bool read(const std::string &directory);
  void noteGaps(uint64_t numShards);
  Digest finish(const std::optional<KnownFindings> &known);

private:
  /// Returns the ids that are fixed in this run.
  std::set<std::string> readResults(StringRef directory);
  void readFinding(const std::string &directory,
                   const std::set<std::string> &fixed);
  void refuse(const llvm::Twine &path, llvm::Error error) {
    digest.errors.push_back(
        (path + ": " + llvm::toString(std::move(error))).str());
  }

  Digest digest;
  std::map<std::string, Digest::Finding> findings;
  /// By the name of their command, which counts once.
  std::map<std::string, std::vector<Result>> results;
  /// The ids that show in some run, and that a run knew.
  std::set<std::string> present, marked;
};
} // namespace

std::set<std::string> Merger::readResults(StringRef directory) {
  std::set<std::string> fixed, shown;
  for (const std::string &path : StoredResults::find(directory)) {
    llvm::Expected<StoredResults> stored = StoredResults::read(path);
    if (!stored) {
      refuse(path, stored.takeError());
      continue;
    }
    for (const Result &result : stored->results) {
      if (isId(result.fixed))
        fixed.insert(result.fixed);
      if (isId(result.id))
        shown.insert(result.id);
      if (result.isKnown)
        marked.insert(result.id);
    }
    if (!stored->areOnlyFindings)
      results[llvm::sys::path::filename(path).str()] = stored->results;
  }
  for (const std::string &id : fixed)
    findings[id];
  present.insert(shown.begin(), shown.end());
  return fixed;
}

void Merger::readFinding(const std::string &directory,
                         const std::set<std::string> &fixed) {
  llvm::Expected<StoredFinding> stored = StoredFinding::read(directory);
  if (!stored)
    return refuse(directory, stored.takeError());
  Chunk before = readFiles(stored->before())[0];
  if (!before.error.empty())
    return refuse(stored->before(), llvm::createStringError(before.error));
  Result &origin = stored->origin;
  // A generated program has no other source, and the directory may have moved.
  if (StringRef(origin.file).ends_with(origin.id + "/before.mlir"))
    origin.file = stored->before();
  if (!fixed.contains(origin.id))
    present.insert(origin.id);
  Digest::Finding &finding = findings[origin.id];
  if (finding.stored && finding.before.size() <= before.text.size())
    return;
  finding.before = before.text.str();
  finding.after = readFiles(stored->after())[0].text.str();
  finding.beforePass = readFiles(directory + "/before-pass.mlir")[0].text.str();
  finding.afterPass = readFiles(directory + "/after-pass.mlir")[0].text.str();
  finding.stored = std::move(*stored);
}

bool Merger::read(const std::string &directory) {
  llvm::Expected<std::vector<std::string>> paths =
      StoredFinding::find(directory);
  bool hasStats = fs::exists(directory + "/stats.json");
  // An archive may have left out an empty directory of findings.
  if (!paths && !hasStats && StoredResults::find(directory).empty())
    return refuse(directory, paths.takeError()), false;
  for (StringRef path :
       listFiles(directory + "/results", StoredResults::unfinished))
    digest.gaps.push_back(
        formatv("The command {0} in {1} is unfinished. Its findings so far are "
                "included, and any verdicts are those of an earlier run.",
                llvm::sys::path::stem(path), directory));
  std::set<std::string> fixed = readResults(directory);
  for (const std::string &path : llvm::expectedToOptional(std::move(paths))
                                     .value_or(std::vector<std::string>()))
    readFinding(path, fixed);
  if (!hasStats)
    return true;
  if (llvm::Expected<Stats> stats = Stats::read(directory))
    digest.fuzzRuns.push_back({directory, *stats});
  else
    refuse(directory + "/stats.json", stats.takeError());
  return true;
}

void Merger::noteGaps(uint64_t numShards) {
  std::set<uint64_t> begun;
  for (const auto &[directory, stats] : digest.fuzzRuns) {
    numShards = std::max(numShards, stats.numShards > 1 ? stats.numShards : 0);
    begun.insert(stats.shard);
    if (!stats.isFinished)
      digest.gaps.push_back(formatv(
          "The rest of {0} is missing: it stopped early, after {1:F0} s. What "
          "it had found by then is included.",
          stats.numShards > 1
              ? formatv("shard {0}/{1}", stats.shard, stats.numShards).str()
              : "the run in " + directory,
          stats.seconds));
  }
  for (uint64_t i = 0; i < numShards && digest.gaps.size() < maxGaps; ++i)
    if (!begun.contains(i))
      digest.gaps.push_back(
          formatv("All of shard {0}/{1} is missing.", i, numShards));
}

Digest Merger::finish(const std::optional<KnownFindings> &known) {
  using Finding = Digest::Finding;
  auto isKnown = [&](const std::string &id) {
    return known ? known->notes.contains(id) : marked.contains(id);
  };
  for (std::vector<Result> &all : llvm::make_second_range(results))
    for (Result &result : all) {
      result.isKnown = isId(result.id) && isKnown(result.id);
      if (isId(result.id))
        findings[result.id].places.push_back(result);
      digest.results.push_back(std::move(result));
    }
  for (auto &[id, finding] : findings) {
    finding.status = !present.contains(id) ? Finding::Fixed
                     : isKnown(id)         ? Finding::Known
                                           : Finding::New;
    if (finding.isPresent() && finding.places.empty() && finding.stored) {
      finding.places = {finding.stored->origin};
      finding.places[0].isKnown = isKnown(id);
      digest.results.push_back(finding.places[0]);
    }
  }
  for (const auto &[id, note] : known.value_or(KnownFindings()).notes) {
    auto [entry, isUnseen] = findings.try_emplace(id);
    entry->second.note = note;
    if (isUnseen)
      entry->second.status = Finding::Unseen;
  }
  for (auto &[id, finding] : findings)
    digest.findings.emplace_back(std::move(finding)).id = id;
  std::ranges::sort(digest.findings, {}, [](const Finding &own) {
    return std::tie(own.status, own.id);
  });
  return std::move(digest);
}

llvm::Expected<Digest> isomer::readRuns(ArrayRef<std::string> directories,
                                        StringRef knownPath,
                                        uint64_t numShards) {
  std::optional<KnownFindings> known;
  if (!knownPath.empty())
    if (llvm::Error error = KnownFindings::read(knownPath).moveInto(known))
      return std::move(error);
  Merger merger;
  bool hasRun = false;
  for (auto [i, directory] : llvm::enumerate(directories))
    if (llvm::none_of(directories.take_front(i),
                      [&](const std::string &earlier) {
                        return fs::equivalent(earlier, directory);
                      }))
      hasRun |= merger.read(directory);
  merger.noteGaps(numShards);
  Digest digest = merger.finish(known);
  digest.isOneFinding =
      directories.size() == 1 && fs::exists(directories[0] + "/finding.json");
  if (!digest.errors.empty() && (!hasRun || digest.isOneFinding))
    return llvm::createStringError(digest.errors[0]);
  return digest;
}
