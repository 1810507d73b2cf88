// The verdict that each function must keep.

#ifndef ISOMER_REPORTS_BASELINE_H
#define ISOMER_REPORTS_BASELINE_H

#include "driver/Result.h"

#include <map>

namespace isomer {

class Baseline {
public:
  /// Of the functions that pass.
  static Baseline of(llvm::ArrayRef<Result> results);
  static llvm::Expected<Baseline> read(llvm::StringRef path);
  llvm::Error write(llvm::StringRef path) const;

  struct Comparison {
    /// The results that are weaker than this says, each with what it was.
    std::vector<std::pair<const Result *, Verdict>> falls;
    /// How many of its functions have a result, and how many have none.
    size_t numMet = 0, numMissing = 0;
  };
  Comparison compare(llvm::ArrayRef<Result> results) const;

private:
  /// By the file with its passes, and then by the function.
  std::map<std::string, std::map<std::string, Verdict>> verdicts;
};

} // namespace isomer

#endif // ISOMER_REPORTS_BASELINE_H
