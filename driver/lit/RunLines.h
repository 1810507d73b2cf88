// Reads the RUN lines of a lit test. They are taken apart here, and never given
// to a shell.

#ifndef ISOMER_DRIVER_LIT_RUNLINES_H
#define ISOMER_DRIVER_LIT_RUNLINES_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace isomer {

/// A simple command, with its quotes removed.
struct ShellCommand {
  std::vector<std::string> words;
  /// The files after `<` and `>`, if there are any.
  std::string input, output;
  /// It reads what the command before it prints.
  bool isPiped = false;
};

struct ScriptLine {
  int64_t number;
  std::vector<ShellCommand> commands;
};

/// With continuations joined, and what DEFINE and REDEFINE name substituted.
std::vector<ScriptLine> readRunLines(llvm::StringRef text);

} // namespace isomer

#endif // ISOMER_DRIVER_LIT_RUNLINES_H
