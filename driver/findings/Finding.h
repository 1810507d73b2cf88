// Findings on disk: DIR/findings/ID/{before.mlir,after.mlir,finding.json}.

#ifndef ISOMER_DRIVER_FINDINGS_FINDING_H
#define ISOMER_DRIVER_FINDINGS_FINDING_H

#include "driver/Options.h"
#include "driver/Recipe.h"
#include "driver/Result.h"

namespace isomer {

bool isFinding(Verdict verdict);

/// Whether a function that was a finding is rid of it now.
bool isFix(Verdict was, Verdict now);

/// A file name: the first few `words`, and a hash of `key`.
std::string nameFor(StringRef words, StringRef key);

/// Whether neither a pattern, nor an op, nor a stack names its cause.
bool isVague(const Result &result);

/// Names the cause, so all results of one bug have one id, on every machine.
std::string idOf(const Result &result);
bool isId(StringRef text);

/// Returns the finding's directory, which appears whole or not at all. One that
/// is there already stays as it is, unless this `replaces` it.
llvm::Expected<std::string> storeFinding(StringRef run, const Result &result,
                                         const Recipe &recipe,
                                         const Options &options,
                                         bool replaces = false);

struct StoredFinding {
  /// `path` is a finding, or a run that stands for all of its findings.
  static llvm::Expected<std::vector<std::string>> find(StringRef path);
  /// As it was stored. Its recipe is to be shown, and never set up.
  static llvm::Expected<StoredFinding> read(StringRef directory);
  /// A file must not pick a program to run, so the opt program, the plugins,
  /// the libraries and the emulator are those of `own`. So are its patterns, if
  /// their file has the same name.
  static llvm::Expected<StoredFinding> load(StringRef directory,
                                            const Recipe &own);

  /// Swaps it at once for another result of the same cause, which keeps the
  /// place in the source where this was found.
  llvm::Error replace(Result result, const Recipe &newRecipe) const;

  /// Adds what `isomer explain` says of it to its files.
  llvm::Error addExplanation(StringRef text) const;

  std::string before() const { return directory + "/before.mlir"; }
  std::string after() const { return directory + "/after.mlir"; }

  std::string directory;
  /// What was found, and where.
  Result origin;
  Recipe recipe;
  Options options;
  /// That of the recipe, when all its passes were known.
  std::vector<std::string> plainCommand;
  std::string mlirVersion;
  /// After `load`, the flag that it was found with and `own` lacks, if any.
  StringRef missingFlag;
};

/// For a shell.
std::string replayCommand(StringRef directory, const Recipe &recipe);

} // namespace isomer

#endif // ISOMER_DRIVER_FINDINGS_FINDING_H
