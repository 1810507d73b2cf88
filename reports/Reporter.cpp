#include "reports/Reporter.h"
#include "driver/findings/LookPast.h"
#include "fuzz/reducer/Reducer.h"
#include "reports/Undecided.h"
#include "support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <set>

using namespace isomer;

/// It stays the same when the lines of the file move.
static std::string placeOf(const Result &result) {
  return llvm::join_items('\n', result.file, result.function,
                          result.run ? result.run->passes : "");
}

llvm::Error Reporter::start() {
  if (!settings.knownPath.empty())
    if (llvm::Error error =
            KnownFindings::read(settings.knownPath).moveInto(known))
      return error;
  if (!settings.baselinePath.empty())
    if (llvm::Error error =
            Baseline::read(settings.baselinePath).moveInto(baseline))
      return error;
  if (settings.directory.empty())
    return llvm::Error::success();
  for (const char *part : {"/findings", "/results"})
    if (std::error_code error =
            llvm::sys::fs::create_directories(settings.directory + part))
      return llvm::createFileError(settings.directory, error);
  if (llvm::Error error = FileLock::take(markPath()).moveInto(lock))
    return error;
  if (!llvm::sys::fs::exists(resultsPath()))
    return llvm::Error::success();
  llvm::Expected<StoredResults> old = StoredResults::read(resultsPath());
  if (!old)
    return llvm::createFileError(resultsPath(), old.takeError());
  llvm::copy_if(old->results, std::back_inserter(earlier),
                [](const Result &result) {
                  return !result.id.empty() || !result.fixed.empty();
                });
  return llvm::Error::success();
}

/// A finding is fixed if all of its functions pass. If it still shows, but not
/// in its first function, the stored program would no longer fail.
llvm::Error Reporter::noteFixes() {
  std::map<std::string, std::vector<Result *>> now;
  for (Result &result : stored.results)
    now[placeOf(result)].push_back(&result);
  llvm::MapVector<StringRef, std::vector<const Result *>> places;
  for (const Result &old : earlier)
    places[old.id.empty() ? old.fixed : old.id].push_back(&old);
  auto passes = [&](const Result *old) {
    return !now[placeOf(*old)].empty() &&
           llvm::all_of(now[placeOf(*old)], [&](const Result *result) {
             return isFix(old->verdict, result->verdict);
           });
  };
  for (auto &[id, olds] : places) {
    auto again = storeAgain.find(id.str());
    if (again != storeAgain.end() && passes(olds[0]))
      if (llvm::Error error = again->second())
        return error;
    if (found.notes.contains(id.str()) || !llvm::all_of(olds, passes))
      continue;
    Result &first = *now[placeOf(*olds[0])].back();
    if (std::exchange(first.fixed, id) != id && !olds[0]->id.empty() &&
        !settings.printsJSON)
      llvm::outs() << "fixed: " << printable(id) << "\n";
  }
  return llvm::Error::success();
}

void Reporter::record(Result result) {
  result.beforeText = result.afterText = result.beforePassText =
      result.afterPassText = "";
  stored.results.push_back(std::move(result));
}

void Reporter::noteFinding(Result &result, const Recipe &recipe,
                           const Options &options) {
  if (result.id.empty())
    result.id = identify(result, recipe, options);
  auto entry = known.notes.find(result.id);
  if (entry == known.notes.end())
    entry = known.notes.find(result.formerId);
  result.isKnown = entry != known.notes.end();
  found.notes.try_emplace(result.id,
                          result.isKnown ? entry->second : result.reason);
  if (settings.directory.empty())
    return;
  llvm::Expected<std::string> directory =
      storeFinding(settings.directory, result, recipe, options);
  if (directory && !result.beforeText.empty() && !earlier.empty())
    storeAgain.try_emplace(result.id, [=, run = settings.directory] {
      return storeFinding(run, result, recipe, options, /*replaces=*/true)
          .takeError();
    });
  if (directory)
    result.replay = replayCommand(*directory, recipe);
  else if (std::string message = llvm::toString(directory.takeError());
           failure.empty())
    failure = "cannot store a finding: " + message;
}

void Reporter::lookPastKnown(const Result &finding, const Recipe &recipe,
                             const Options &options) {
  std::set<std::string> ids{finding.id};
  lookPast(finding, recipe, options, [&](Result &next, const Recipe &own) {
    noteFinding(next, own, options);
    if (ids.insert(next.id).second)
      show(next);
    return isOrWillBeKnown(next);
  });
}

bool Reporter::add(Result result, const Recipe &recipe,
                   const Options &options) {
  if (!isFinding(result.verdict)) {
    show(result);
    return false;
  }
  Recipe own = recipe;
  if (std::exchange(own.isLit, false) && result.run)
    own.passes = result.run->passes;
  noteFinding(result, own, options);
  show(result);
  if (isOrWillBeKnown(result) && settings.looksPastKnown)
    lookPastKnown(result, own, options);
  return result.isKnown;
}

void Reporter::show(const Result &result) {
  summary.add(result);
  record(result);

  progress.clear();
  // A generated program that is not stored is nowhere else to be seen.
  bool showsProgram = settings.getsOnlyFindings && settings.directory.empty();
  if (settings.printsJSON) {
    llvm::json::Value object = toJSON(result);
    if (showsProgram)
      object.getAsObject()->insert({"program", result.beforeText});
    llvm::outs() << object << "\n";
  }
  if (result.verdict == Verdict::Invalid)
    print(llvm::errs(), result);
  else if (!settings.printsJSON)
    print(llvm::outs(), result);
  if (showsProgram && !settings.printsJSON)
    llvm::outs() << "before.mlir, which --out would store:\n"
                 << result.beforeText;
  llvm::outs().flush();
}

llvm::Error Reporter::takeFailure() {
  return failure.empty() ? llvm::Error::success()
                         : llvm::createStringError(std::exchange(failure, ""));
}

void Reporter::noteNoEvidence() {
  llvm::WithColor::warning(llvm::errs(), "isomer")
      << "no program was both changed and compared, so the run shows nothing\n";
  lacksEvidence = true;
}

void Reporter::printEnding(const Baseline::Comparison &comparison) {
  std::vector<Undecided> groups = groupUndecided(stored.results);
  // One result has said it all.
  if (!settings.printsJSON && !groups.empty() && stored.results.size() > 1)
    printUndecided(llvm::outs(), groups);
  llvm::raw_ostream &out = settings.printsJSON ? llvm::errs() : llvm::outs();
  for (auto [result, old] : comparison.falls) {
    out << printable(result->file)
        << llvm::formatv(":{0}:{1}: ", result->line, result->column);
    llvm::WithColor::error(out)
        << printable(headline(*result)) << ", and the baseline has "
        << nameOf(old) << "\n";
  }
  if (!settings.printsJSON)
    llvm::outs() << (settings.getsOnlyFindings ? summary.text("no findings")
                                               : summary.text())
                 << "\n";
  llvm::outs().flush();
}

llvm::Error
Reporter::checkBaselineIsMet(const Baseline::Comparison &comparison) const {
  if (comparison.numMissing == 0)
    return llvm::Error::success();
  if (comparison.numMet == 0 && comparison.falls.empty())
    return llvm::createStringError(
        "no function of " + settings.baselinePath +
        " is in this run; give the tests by the same path, or write it anew");
  llvm::WithColor::warning(llvm::errs(), "isomer")
      << comparison.numMissing << " of the functions in "
      << printable(settings.baselinePath) << " have no verdict in this run\n";
  return llvm::Error::success();
}

/// A run that has not seen everything would lose entries.
llvm::Error Reporter::writeLists(bool hasFailed) {
  for (const std::string &path :
       {settings.newKnownPath, settings.newBaselinePath})
    if (hasFailed && !path.empty())
      llvm::WithColor::warning(llvm::errs(), "isomer")
          << printable(path)
          << " is left as it was, since the run is not complete\n";
  if (isInterrupted)
    found.notes.merge(
        llvm::expectedToOptional(KnownFindings::read(settings.newKnownPath))
            .value_or(KnownFindings())
            .notes);
  if (!hasFailed && !settings.newKnownPath.empty())
    if (llvm::Error error = found.write(settings.newKnownPath))
      return error;
  return hasFailed || settings.newBaselinePath.empty()
             ? llvm::Error::success()
             : Baseline::of(stored.results).write(settings.newBaselinePath);
}

llvm::Expected<ExitStatus> Reporter::finish() {
  progress.clear();
  llvm::Error error = takeFailure();
  auto also = [&](llvm::Error next) {
    if (error)
      llvm::consumeError(std::move(next));
    else
      error = std::move(next);
  };
  also(noteFixes());
  Baseline::Comparison comparison = baseline.compare(stored.results);
  bool hasFallen = !comparison.falls.empty();
  printEnding(comparison);
  also(checkBaselineIsMet(comparison));
  // A second attempt would pass.
  if (hasFallen && llvm::sys::fs::equivalent(settings.baselinePath,
                                             settings.newBaselinePath))
    settings.newBaselinePath.clear();
  also(writeLists(lacksEvidence ||
                  std::ranges::count(stored.results, Verdict::Invalid,
                                     &Result::verdict) > 0));
  stored.areOnlyFindings = settings.getsOnlyFindings;
  if (!settings.directory.empty())
    also(stored.write(resultsPath()));
  if (error)
    return std::move(error);
  if (lock && !settings.getsOnlyFindings)
    std::ignore = llvm::sys::fs::remove(markPath());
  ExitStatus status = summary.exitStatus(settings.required);
  return status == Passed &&
                 ((lacksEvidence && settings.required != Required::None) ||
                  hasFallen)
             ? TooWeak
             : status;
}
