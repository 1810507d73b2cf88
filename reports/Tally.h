// The verdicts of a run, counted.

#ifndef ISOMER_REPORTS_TALLY_H
#define ISOMER_REPORTS_TALLY_H

#include "driver/Result.h"

namespace isomer {

/// The weakest verdict that exits 0.
enum class Required : uint8_t { Proved, Bounded, Tested, None };

enum ExitStatus : uint8_t {
  Passed = 0,
  Finding = 1,
  BadInput = 2,
  TooWeak = 3
};

ExitStatus exitStatusOf(Verdict verdict, Required required);

class Tally {
public:
  /// A known finding fails nothing, and nor does an expected error.
  void add(const Result &result);

  /// The first of 1, 2, 3 and 0 that any verdict has.
  ExitStatus exitStatus(Required required) const;
  /// Those that are not 0, by name.
  std::vector<std::pair<StringRef, size_t>> parts() const;
  /// "2 proved, 1 different".
  std::string text(llvm::StringRef otherwise = "nothing to check") const;

private:
  std::array<size_t, verdictNames.size()> counts{};
  size_t numKnown = 0, numExpected = 0;
};

} // namespace isomer

#endif // ISOMER_REPORTS_TALLY_H
