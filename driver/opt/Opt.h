// Runs the user's opt program. IR goes in on standard input and comes back on
// standard output, so a script may wrap it.

#ifndef ISOMER_DRIVER_OPT_OPT_H
#define ISOMER_DRIVER_OPT_OPT_H

#include "driver/input/Source.h"
#include "driver/opt/OptProgram.h"
#include "support/Command.h"

namespace isomer {

using llvm::MutableArrayRef;

struct OptCommand {
  /// The program's path, and its flags.
  std::vector<std::string> words;
  const OptProgram &program;
};

inline constexpr double secondsToStart = 60;

/// One start of the program costs as much as a few dozen small programs do.
inline constexpr size_t batchSize = 100;

/// The error is what the program has against its command line.
llvm::Error checkOptCommand(const OptCommand &command);
/// The op that a pass runs on, which is empty for a module or for any op. The
/// error says that the program has no such pass.
llvm::Expected<std::string> askForAnchor(const OptCommand &command,
                                         StringRef pass);
/// How the program ended, and then what it printed.
std::string describeFailure(StringRef path, const CommandOutcome &outcome);

/// It prints generic IR with locations. Those of `moreFlags` that it does not
/// take are left out.
CommandOutcome runOpt(const OptCommand &command,
                      ArrayRef<std::string> moreFlags, std::string input,
                      WorkerLimits limits);
/// Without what else was printed. Empty if there is none, or only part of one.
StringRef moduleIn(StringRef output);

/// With places in the chunk's file for those in the program's input, where the
/// chunk began on `firstLine`.
std::string relocated(StringRef module, int64_t firstLine, const Chunk &chunk);

struct OptOutput {
  /// Empty if there is none.
  std::string program;
  /// The program may well have crashed on it, hung, or broken it.
  bool isSuspect = false;
  /// The line on which the input began, as its locations count.
  int64_t firstLine = 1;
};

/// Starts the program once, and again only around an input that kills it.
std::vector<OptOutput> runOptOnEach(const OptCommand &command,
                                    ArrayRef<std::string> inputs,
                                    const Options &options);
/// Among the inputs without an output, marks those that only the verifier
/// stopped.
void suspectBrokenOnes(const OptCommand &command, ArrayRef<std::string> inputs,
                       MutableArrayRef<OptOutput> outputs,
                       const Options &options);

/// Sets `output`, or says what went wrong with this input from `chunk`.
std::optional<Result> runOptAlone(const OptCommand &command, const Chunk &chunk,
                                  llvm::function_ref<std::string()> input,
                                  const Options &options, std::string &output);

/// Whether the program got past its flags and its input.
bool havePassesBegun(StringRef errors);
/// The pass that a line such as "// -----// IR Dump After CSE (cse)" names.
std::optional<StringRef> passOfDump(StringRef line);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_OPT_H
