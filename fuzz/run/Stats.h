// The counts of a run, and DIR/stats.json.

#ifndef ISOMER_FUZZ_RUN_STATS_H
#define ISOMER_FUZZ_RUN_STATS_H

#include "llvm/Support/JSON.h"

#include <array>

namespace isomer {

/// docs/fuzzing.md says what each counts.
enum class Count : uint8_t {
  Programs,
  Valid,
  Defined,
  Fired,
  Checked,
  CheckedFully,
  Suspects,
  Avoided,
  Restarts,
  Unconfirmed,
  Seeds,
  BadSeeds,
};

inline constexpr std::array<llvm::StringLiteral, 12> countNames = {
    "programs", "valid",         "defined",  "fired",
    "checked",  "checked-fully", "suspects", "avoided",
    "restarts", "unconfirmed",   "seeds",    "bad-seeds"};

template <typename Number>
struct CountsOf {
  Number &operator[](Count count) { return all[static_cast<size_t>(count)]; }
  uint64_t operator[](Count count) const {
    return all[static_cast<size_t>(count)];
  }
  std::array<Number, countNames.size()> all{};
};

struct Stats {
  /// Those of the run in that directory, or else none.
  static llvm::Expected<Stats> read(llvm::StringRef directory);
  llvm::Error write(llvm::StringRef directory) const;

  /// Adds the present moment, unless it is too close to the last.
  void addToHistory(bool isFinal);

  double seconds = 0;
  unsigned jobs = 1;
  CountsOf<uint64_t> counts;
  uint64_t coverage = 0, findings = 0;
  uint64_t shard = 0, numShards = 1;
  /// It has neither been killed, nor told to stop.
  bool isFinished = true;

  struct Moment {
    double seconds;
    uint64_t coverage, findings;
  };
  std::vector<Moment> history;

  struct OfTarget {
    std::string name;
    double seconds;
    CountsOf<uint64_t> counts;
    uint64_t coverage;
  };
  /// Since the run was last started.
  std::vector<OfTarget> targets;
};

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_STATS_H
