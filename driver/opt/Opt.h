// Runs the user's opt program. IR goes in on standard input and comes back on
// standard output, so a script may wrap it.

#ifndef ISOMER_DRIVER_OPT_OPT_H
#define ISOMER_DRIVER_OPT_OPT_H

#include "driver/Source.h"
#include "support/Command.h"

namespace isomer {

using llvm::MutableArrayRef;

/// The program's path, and its flags.
using OptCommand = ArrayRef<std::string>;

/// One start of the program costs as much as a few dozen small programs do.
inline constexpr size_t batchSize = 100;

/// The error is what the program has against its command line.
llvm::Error checkOptCommand(OptCommand command);

/// It prints generic IR with locations.
CommandOutcome runOpt(OptCommand command, ArrayRef<std::string> moreFlags,
                      StringRef input, WorkerLimits limits);
/// Without what passes have printed before it. Empty if there is none.
StringRef moduleIn(StringRef output);

struct OptOutput {
  /// Empty if there is none.
  std::string program;
  /// The program may well have crashed on it, hung, or broken it.
  bool isSuspect = false;
  /// The line on which the input began, as its locations count.
  int64_t firstLine = 1;
};

/// Starts the program once, and again only around an input that kills it.
std::vector<OptOutput> runOptOnEach(OptCommand command,
                                    ArrayRef<std::string> inputs,
                                    const Options &options);
/// Among the inputs without an output, marks those that only the verifier
/// stopped.
void suspectBrokenOnes(OptCommand command, ArrayRef<std::string> inputs,
                       MutableArrayRef<OptOutput> outputs,
                       const Options &options);

/// Sets `output`, or says what went wrong with this input from `chunk`.
std::optional<Result> runOptAlone(OptCommand command, const Chunk &chunk,
                                  StringRef input, const Options &options,
                                  std::string &output);

/// What --dump-pass-pipeline prints for each input that has parsed.
inline constexpr llvm::StringLiteral startOfPasses = "Pass Manager with ";
/// The pass that a line such as "// -----// IR Dump After CSE (cse)" names.
std::optional<StringRef> passOfDump(StringRef line);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_OPT_H
