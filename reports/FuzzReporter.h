// Shows a fuzzing run: its findings, and a line of status.

#ifndef ISOMER_REPORTS_FUZZREPORTER_H
#define ISOMER_REPORTS_FUZZREPORTER_H

#include "fuzz/run/FuzzRun.h"
#include "reports/Reporter.h"

namespace isomer {

class FuzzReporter : public FuzzListener {
public:
  /// From now on, Ctrl-C and its like end the run in order.
  explicit FuzzReporter(Reporter &reporter);

  llvm::Expected<bool> found(const Result &result, const Recipe &recipe,
                             const Options &options) override;
  void fixed(const Result &result) override { reporter.record(result); }
  void skippedSeed(const Result &result) override;
  bool wantsToStop() const override;
  void progressed(const Stats &stats, bool isFinal) override;

private:
  Reporter &reporter;
  Progress progress{llvm::errs()};
  /// When the next line is due, where lines cannot be overwritten.
  Deadline nextLine{10};
  bool hasFound = false;
};

} // namespace isomer

#endif // ISOMER_REPORTS_FUZZREPORTER_H
