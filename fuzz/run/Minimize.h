// `isomer minimize`: merges corpora into one with the same coverage.

#ifndef ISOMER_FUZZ_RUN_MINIMIZE_H
#define ISOMER_FUZZ_RUN_MINIMIZE_H

#include "fuzz/run/Campaign.h"

namespace isomer {

struct Minimized {
  /// A program counts once for each pipeline that it is tried on.
  size_t numRead = 0, numKept = 0;
};

/// Keeps each program that brings coverage which no shorter one has.
llvm::Expected<Minimized> minimize(const Campaign &campaign,
                                   ArrayRef<std::string> corpora,
                                   StringRef directory, unsigned jobs);

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_MINIMIZE_H
