// The functions without an answer, by their reason.

#ifndef ISOMER_REPORTS_UNDECIDED_H
#define ISOMER_REPORTS_UNDECIDED_H

#include "driver/Result.h"

namespace isomer {

struct Undecided {
  Verdict verdict;
  /// Without what is particular to one function.
  std::string reason;
  /// What to try.
  llvm::StringRef advice;
  std::vector<const Result *> results;
};

/// The most frequent first.
std::vector<Undecided> groupUndecided(llvm::ArrayRef<Result> results);

void printUndecided(llvm::raw_ostream &out, llvm::ArrayRef<Undecided> groups);

} // namespace isomer

#endif // ISOMER_REPORTS_UNDECIDED_H
