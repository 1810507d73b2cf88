// All the results of one command: DIR/results/NAME.json.

#ifndef ISOMER_DRIVER_FINDINGS_STOREDRESULTS_H
#define ISOMER_DRIVER_FINDINGS_STOREDRESULTS_H

#include "driver/Result.h"

namespace isomer {

struct StoredResults {
  /// The suffix of the file that stands for results which are not there yet.
  static constexpr llvm::StringLiteral unfinished = ".unfinished";

  /// The files in the directory of a run.
  static std::vector<std::string> find(StringRef run);
  static llvm::Expected<StoredResults> read(const llvm::Twine &path);
  llvm::Error write(const llvm::Twine &path) const;

  /// A fuzzing run has results for its findings alone.
  bool areOnlyFindings = false;
  std::vector<Result> results;
};

} // namespace isomer

#endif // ISOMER_DRIVER_FINDINGS_STOREDRESULTS_H
