// Takes the results of a command as they come: prints, counts and stores them.

#ifndef ISOMER_REPORTS_REPORTER_H
#define ISOMER_REPORTS_REPORTER_H

#include "driver/Finding.h"
#include "driver/KnownFindings.h"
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
  };

  explicit Reporter(Settings settings) : settings(std::move(settings)) {}

  /// Reads the known findings, and makes the folder.
  llvm::Error start();
  /// Returns whether it is a known finding.
  bool add(Result result, const Recipe &recipe, const Options &options);
  /// Why a finding was not stored, if one was not.
  llvm::Error takeFailure();
  /// A fuzzing run has compared nothing.
  void noteNoEvidence();
  /// The exit status, or what could not be written.
  llvm::Expected<ExitStatus> finish();

private:
  void noteFinding(Result &result, const Recipe &recipe,
                   const Options &options);

  Settings settings;
  KnownFindings known, found;
  Summary summary;
  Progress progress{llvm::errs()};
  /// The first reason why a finding was not stored. The others still print.
  std::string failure;
  bool lacksEvidence = false;
};

} // namespace isomer

#endif // ISOMER_REPORTS_REPORTER_H
