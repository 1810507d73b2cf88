#include "reports/Reporter.h"
#include "support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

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
  if (settings.folder.empty())
    return llvm::Error::success();
  for (const char *part : {"/findings", "/results"})
    if (std::error_code error =
            llvm::sys::fs::create_directories(settings.folder + part))
      return llvm::createFileError(settings.folder, error);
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
  result.beforeText.clear();
  result.afterText.clear();
  if (!settings.folder.empty())
    stored.results.push_back(std::move(result));
}

void Reporter::noteFinding(Result &result, const Recipe &recipe,
                           const Options &options) {
  result.id = idOf(result);
  auto entry = known.notes.find(result.id);
  result.isKnown = entry != known.notes.end();
  found.notes.try_emplace(result.id,
                          result.isKnown ? entry->second : result.reason);
  if (settings.folder.empty())
    return;
  Recipe own = recipe;
  if (std::exchange(own.isLit, false) && result.run)
    own.passes = result.run->passes;
  llvm::Expected<std::string> folder =
      storeFinding(settings.folder, result, own, options);
  if (folder && !result.beforeText.empty() && !earlier.empty())
    storeAgain.try_emplace(result.id, [=, run = settings.folder] {
      return storeFinding(run, result, own, options, /*replaces=*/true)
          .takeError();
    });
  if (folder)
    result.replay = replayCommand(*folder, own);
  else if (std::string message = llvm::toString(folder.takeError());
           failure.empty())
    failure = "cannot store a finding: " + message;
}

bool Reporter::add(Result result, const Recipe &recipe,
                   const Options &options) {
  if (isFinding(result.verdict))
    noteFinding(result, recipe, options);
  summary.add(result);
  record(result);

  progress.clear();
  // A generated program that is not stored is nowhere else to be seen.
  bool showsProgram = settings.getsOnlyFindings && settings.folder.empty();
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
  if (!settings.getsOnlyFindings)
    progress.show("checking... " + summary.text());
  return result.isKnown;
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
  if (!settings.printsJSON)
    llvm::outs() << (settings.getsOnlyFindings ? summary.text("no findings")
                                               : summary.text())
                 << "\n";
  llvm::outs().flush();
  if (!settings.newKnownPath.empty())
    also(found.write(settings.newKnownPath));
  stored.areOnlyFindings = settings.getsOnlyFindings;
  if (!settings.folder.empty())
    also(stored.write(resultsPath()));
  if (error)
    return std::move(error);
  if (lacksEvidence)
    return exitStatusOf(Verdict::Unknown, settings.required);
  return summary.exitStatus(settings.required);
}
