// One worker's time on one target.

#ifndef ISOMER_FUZZ_RUN_TIMESLICE_H
#define ISOMER_FUZZ_RUN_TIMESLICE_H

#include "fuzz/engine/Fuzzer.h"
#include "fuzz/run/Campaign.h"
#include "fuzz/run/TargetState.h"

namespace isomer {

/// What a worker leaves behind, even if it dies.
struct Slate {
  StringRef program() const { return {text, size}; }

  char text[maxProgramBytes];
  size_t size;
  uint64_t numDrawn;
};

/// A worker's messages begin with one of these. A program follows, and for a
/// suspect a line with its id before that.
enum class News : char { Novel = 'n', Suspect = 's' };

struct TimeSlice {
  /// Runs libFuzzer until the turn is over, or there is a suspect.
  void run(const Channel &channel) const;

  const FuzzTarget &target;
  const TargetState &state;
  Slate &slate;
  ArrayRef<std::string> seeds;
  /// The directory of the target's corpus, or empty.
  std::string corpus;
  uint64_t seed;
  uint64_t maxPrograms;
  Deadline deadline;
};

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_TIMESLICE_H
