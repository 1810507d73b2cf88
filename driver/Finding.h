// Findings on disk: DIR/findings/ID/{before.mlir,after.mlir,finding.json}.

#ifndef ISOMER_DRIVER_FINDING_H
#define ISOMER_DRIVER_FINDING_H

#include "driver/Options.h"
#include "driver/Recipe.h"
#include "driver/Result.h"

namespace isomer {

bool isFinding(Verdict verdict);

/// A file name: the first few `words`, and a hash of `key`.
std::string nameFor(StringRef words, StringRef key);

/// Names the cause, so all results of one bug have one id, on every machine.
std::string idOf(const Result &result);

/// Returns the finding's folder, which appears whole or not at all. One that is
/// there already stays as it is.
llvm::Expected<std::string> storeFinding(StringRef run, const Result &result,
                                         const Recipe &recipe,
                                         const Options &options);

struct StoredFinding {
  /// `path` is a finding, or a run that stands for all of its findings.
  static llvm::Expected<std::vector<std::string>> find(StringRef path);
  /// A file must not pick a program to run, so the libraries and the emulator
  /// are those of `own`.
  static llvm::Expected<StoredFinding> load(StringRef folder,
                                            const Recipe &own);

  /// Swaps it at once for another result of the same cause, which keeps the
  /// place in the source where this was found.
  llvm::Error replace(Result result, const Recipe &newRecipe) const;

  std::string before() const { return folder + "/before.mlir"; }
  std::string after() const { return folder + "/after.mlir"; }

  std::string folder;
  /// Its id and its place.
  Result origin;
  Recipe recipe;
  Options options;
};

} // namespace isomer

#endif // ISOMER_DRIVER_FINDING_H
