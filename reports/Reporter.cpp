#include "reports/Reporter.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace isomer;

llvm::Error Reporter::start() {
  if (!settings.knownPath.empty())
    if (llvm::Error error =
            KnownFindings::read(settings.knownPath).moveInto(known))
      return error;
  if (!settings.folder.empty())
    if (std::error_code error =
            llvm::sys::fs::create_directories(settings.folder + "/findings"))
      return llvm::createFileError(settings.folder, error);
  return llvm::Error::success();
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
  if (llvm::Error error = storeFinding(settings.folder, result, recipe, options)
                              .moveInto(result.folder)) {
    std::string message = llvm::toString(std::move(error));
    if (failure.empty())
      failure = "cannot store a finding: " + message;
  }
}

bool Reporter::add(Result result, const Recipe &recipe,
                   const Options &options) {
  if (isFinding(result.verdict))
    noteFinding(result, recipe, options);
  if (result.isKnown)
    summary.addKnown();
  else
    summary.add(result.verdict);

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
  if (!settings.printsJSON)
    llvm::outs() << (settings.getsOnlyFindings ? summary.text("no findings")
                                               : summary.text())
                 << "\n";
  llvm::outs().flush();
  if (!settings.newKnownPath.empty())
    if (llvm::Error error = found.write(settings.newKnownPath))
      return std::move(error);
  if (llvm::Error error = takeFailure())
    return std::move(error);
  if (lacksEvidence)
    return exitStatusOf(Verdict::Unknown, settings.required);
  return summary.exitStatus(settings.required);
}
