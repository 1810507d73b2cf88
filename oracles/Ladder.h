// Asks the oracles, the cheapest first, until one has a firm answer.

#ifndef ISOMER_ORACLES_LADDER_H
#define ISOMER_ORACLES_LADDER_H

#include "oracles/Verdict.h"
#include "oracles/testing/Shrink.h"

namespace isomer {

struct Decision {
  Verdict verdict = Verdict::Unknown;
  std::string reason;
  /// "normalizer", "smt" or "interpreter".
  std::string oracle;
  /// The number of well-defined inputs on which both sides agreed.
  unsigned runs = 0;
  std::optional<Counterexample> counterexample;
};

struct LadderOptions {
  Deadline deadline{30};
  unsigned memoryMiB = 4096;
  uint64_t seed = 0;
};

Decision decide(const Problem &problem, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_LADDER_H
