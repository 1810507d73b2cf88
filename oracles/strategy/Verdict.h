// The answers that isomer gives. docs/verdicts.md says what each promises.

#ifndef ISOMER_ORACLES_STRATEGY_VERDICT_H
#define ISOMER_ORACLES_STRATEGY_VERDICT_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <string>

namespace isomer {

enum class Verdict : uint8_t {
  Proved,
  Bounded,
  Tested,
  Unchanged,
  Different,
  Crashed,
  Invalid,
  Rejected,
  Vacuous,
  Unsupported,
  Unknown,
};

inline constexpr std::array<llvm::StringLiteral, 11> verdictNames = {
    "proved",  "bounded",  "tested",  "unchanged",   "different", "crashed",
    "invalid", "rejected", "vacuous", "unsupported", "unknown"};

inline llvm::StringRef nameOf(Verdict verdict) {
  return verdictNames[static_cast<size_t>(verdict)];
}

/// A limit on the inputs that a verdict covers. Both ends are included.
struct Bound {
  std::string of;
  int64_t min = 0, max = 0;
};

/// What a bound of 0 to 0 is of, if memrefs are taken not to overlap.
inline constexpr llvm::StringLiteral overlapBound =
    "the overlap of memref arguments";

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_VERDICT_H
