// Takes the results of a command as they come: prints, counts and stores them.

#ifndef ISOMER_REPORTS_REPORTER_H
#define ISOMER_REPORTS_REPORTER_H

#include "driver/findings/Finding.h"
#include "driver/findings/KnownFindings.h"
#include "driver/findings/StoredResults.h"
#include "reports/Baseline.h"
#include "reports/Terminal.h"
#include "support/Files.h"

namespace isomer {

class Reporter {
public:
  struct Settings {
    bool printsJSON = false;
    Required required = Required::Tested;
    /// Each is empty if there is none.
    std::string directory, knownPath, newKnownPath;
    bool getsOnlyFindings = false;
    /// Fit for a file name. A command of the same name replaces these results.
    std::string command;
    /// These too may be empty.
    std::string baselinePath = {}, newBaselinePath = {};
    /// Whether to look for other faults behind a known one.
    bool looksPastKnown = false;
  };

  explicit Reporter(Settings settings) : settings(std::move(settings)) {}

  /// Reads the known findings and the baseline, and claims the directory.
  llvm::Error start();
  /// Returns whether it is a known finding.
  bool add(Result result, const Recipe &recipe, const Options &options);
  /// Only stores it.
  void record(Result result);
  /// Why a finding was not stored, if one was not.
  llvm::Error takeFailure();
  /// A fuzzing run has compared nothing.
  void noteNoEvidence();
  /// A fuzzing run was stopped before its end.
  void noteInterruption() { isInterrupted = true; }
  /// The exit status, or what could not be written.
  llvm::Expected<ExitStatus> finish();

private:
  void noteFinding(Result &result, const Recipe &recipe,
                   const Options &options);
  llvm::Error noteFixes();
  bool isOrWillBeKnown(const Result &finding) const {
    return finding.isKnown || !settings.newKnownPath.empty();
  }
  void lookPastKnown(const Result &finding, const Recipe &recipe,
                     const Options &options);
  void show(const Result &result);
  void printEnding(const Baseline::Comparison &comparison);
  llvm::Error checkBaselineIsMet(const Baseline::Comparison &comparison) const;
  llvm::Error writeLists(bool hasFailed);
  std::string resultsPath() const {
    return settings.directory + "/results/" + settings.command + ".json";
  }
  /// It is there while the command runs, and stays if that is killed.
  std::string markPath() const {
    return settings.directory + "/results/" +
           (settings.getsOnlyFindings
                ? "fuzz.lock"
                : settings.command + StoredResults::unfinished.str());
  }

  Settings settings;
  KnownFindings known, found;
  Baseline baseline;
  std::optional<FileLock> lock;
  StoredResults stored;
  /// When this command last ran: its findings, and those fixed by then.
  std::vector<Result> earlier;
  /// For each of those ids that shows again, how to store its first result.
  std::map<std::string, std::function<llvm::Error()>> storeAgain;
  Tally summary;
  Progress progress{llvm::errs()};
  /// The first reason why a finding was not stored. The others still print.
  std::string failure;
  bool lacksEvidence = false, isInterrupted = false;
};

} // namespace isomer

#endif // ISOMER_REPORTS_REPORTER_H
