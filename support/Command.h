// Runs another program. Unlike under `ExecuteAndWait`, it dies with the worker
// that started it, and a kill leaves no temporary file behind.

#ifndef ISOMER_SUPPORT_COMMAND_H
#define ISOMER_SUPPORT_COMMAND_H

#include "support/Worker.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace isomer {

struct CommandOutcome {
  Ending ending;
  std::string output, errors;
};

/// Its path. A bare name is sought in PATH.
llvm::Expected<std::string> findProgram(llvm::StringRef name);

/// `words[0]` is the program's path. No shell sees them.
CommandOutcome runCommand(llvm::ArrayRef<std::string> words, std::string input,
                          WorkerLimits limits);

} // namespace isomer

#endif // ISOMER_SUPPORT_COMMAND_H
