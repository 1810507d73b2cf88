// `isomer report`: what the directories of some runs hold, merged.

#ifndef ISOMER_REPORTS_DIGEST_DIGEST_H
#define ISOMER_REPORTS_DIGEST_DIGEST_H

#include "driver/findings/Finding.h"
#include "fuzz/run/Stats.h"
#include "reports/Tally.h"

namespace isomer {

struct Digest {
  struct Finding {
    enum Status : uint8_t { New, Known, Fixed, Unseen };
    static constexpr llvm::StringLiteral statusNames[] = {"new", "known",
                                                          "fixed", "unseen"};

    bool isPresent() const { return status <= Known; }
    /// The one that its programs are about. Null if it was not met.
    const Result *result() const;

    std::string id;
    Status status = New;
    /// From the list of known findings.
    std::string note;
    /// The smallest of those with its id, and its programs.
    std::optional<StoredFinding> stored;
    std::string before, after;
    /// Those on each side of the blamed pass. Empty if it is the only one.
    std::string beforePass, afterPass;
    /// The functions that show it.
    std::vector<Result> places;
  };
  struct FuzzRun {
    std::string directory;
    Stats stats;
  };

  size_t count(Finding::Status status) const;
  /// "1 new, 2 known, 0 fixed".
  std::string countsOfFindings() const;
  Tally summary() const;

  /// One for each function, and one for each finding of a fuzzer.
  std::vector<Result> results;
  /// By status, and then by id.
  std::vector<Finding> findings;
  std::vector<FuzzRun> fuzzRuns;
  /// Sentences about shards that are missing, and about what cannot be read.
  std::vector<std::string> gaps, errors;
  /// Only the directory of one finding was given.
  bool isOneFinding = false;
};

/// `knownPath` may be empty, and `numShards` 0 to go by what the runs say.
llvm::Expected<Digest> readRuns(ArrayRef<std::string> directories,
                                StringRef knownPath, uint64_t numShards);

/// What `unseen` means.
inline constexpr llvm::StringLiteral aboutUnseen =
    "It is known, but these runs did not meet it. It is fixed, unless they do "
    "not reach it; a replay would tell.";

} // namespace isomer

#endif // ISOMER_REPORTS_DIGEST_DIGEST_H
