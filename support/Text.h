// Makes the user's text safe to show, or to put into a command.

#ifndef ISOMER_SUPPORT_TEXT_H
#define ISOMER_SUPPORT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace isomer {

/// With its control characters in hex, so that it cannot steer a terminal.
std::string printable(llvm::StringRef text, bool keepsLines = false);

/// Replaces the last line of the terminal on standard error.
void showProgress(llvm::StringRef status);

/// One line for a shell, on which each of `words` is one word.
std::string shellLine(llvm::ArrayRef<std::string> words);

} // namespace isomer

#endif // ISOMER_SUPPORT_TEXT_H
