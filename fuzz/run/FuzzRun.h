// `isomer fuzz`: keeps the workers going, and takes in what they find.

#ifndef ISOMER_FUZZ_RUN_FUZZRUN_H
#define ISOMER_FUZZ_RUN_FUZZRUN_H

#include "driver/Result.h"
#include "fuzz/run/Campaign.h"
#include "fuzz/run/Stats.h"

namespace isomer {

struct FuzzSettings {
  double seconds = HUGE_VAL;
  uint64_t maxPrograms = UINT64_MAX, maxFindings = UINT64_MAX;
  /// For each finding.
  double reduceSeconds = 15;
  unsigned jobs = 1;
  uint64_t seed = 0;
  /// This machine's number, from 0, and how many there are.
  uint64_t shard = 0, numShards = 1;
  std::vector<std::string> seedPaths;
  /// Empty if nothing is to be stored.
  std::string directory;
  /// That of the command line, to replay the directory's findings with.
  Recipe own;
};

class FuzzListener {
public:
  virtual ~FuzzListener() = default;
  /// Each id comes once. Returns whether the finding is not a known one. An
  /// error ends the run.
  virtual llvm::Expected<bool> found(const Result &result, const Recipe &recipe,
                                     const Options &options) = 0;
  /// A finding in the directory of a resumed run no longer shows.
  virtual void fixed(const Result &result) = 0;
  virtual void skippedSeed(const Result &result) = 0;
  /// Asked about once a second.
  virtual bool wantsToStop() const = 0;
  /// About once a second, and at the end.
  virtual void progressed(const Stats &stats, bool isFinal) = 0;
};

/// The error says what could not be read or written.
llvm::Error fuzz(const Campaign &campaign, const FuzzSettings &settings,
                 FuzzListener &listener);

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_FUZZRUN_H
