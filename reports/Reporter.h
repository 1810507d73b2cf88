// Takes the results of a command as they come: prints, counts and stores them.

#ifndef ISOMER_REPORTS_REPORTER_H
#define ISOMER_REPORTS_REPORTER_H

#include "driver/Finding.h"
#include "driver/KnownFindings.h"
#include "driver/StoredResults.h"
#include "reports/Terminal.h"

namespace isomer {

class Reporter {
public:
  struct Settings {
    bool printsJSON = false;
    Required required = Required::Tested;
    /// Each is empty if there is none.
    std::string folder, knownPath, newKnownPath;
    bool getsOnlyFindings = false;
    /// Fit for a file name. A command of the same name replaces these results.
    std::string command;
  };

  explicit Reporter(Settings settings) : settings(std::move(settings)) {}

  /// Reads the known findings, and makes the folder.
  llvm::Error start();
  /// Returns whether it is a known finding.
  bool add(Result result, const Recipe &recipe, const Options &options);
  /// Only stores it.
  void record(Result result);
  /// Why a finding was not stored, if one was not.
  llvm::Error takeFailure();
  /// A fuzzing run has compared nothing.
  void noteNoEvidence();
  /// The exit status, or what could not be written.
  llvm::Expected<ExitStatus> finish();

private:
  void noteFinding(Result &result, const Recipe &recipe,
                   const Options &options);
  llvm::Error noteFixes();
  std::string resultsPath() const {
    return settings.folder + "/results/" + settings.command + ".json";
  }

  Settings settings;
  KnownFindings known, found;
  StoredResults stored;
  /// When this command last ran: its findings, and those fixed by then.
  std::vector<Result> earlier;
  /// For each of those ids that shows again, how to store its first result.
  std::map<std::string, std::function<llvm::Error()>> storeAgain;
  Tally summary;
  Progress progress{llvm::errs()};
  /// The first reason why a finding was not stored. The others still print.
  std::string failure;
  bool lacksEvidence = false;
};

} // namespace isomer

#endif // ISOMER_REPORTS_REPORTER_H
