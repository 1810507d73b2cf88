// Reads the user's files, within the limits that docs/commands.md states.

#ifndef ISOMER_SUPPORT_INPUT_H
#define ISOMER_SUPPORT_INPUT_H

#include "llvm/Support/Error.h"

namespace isomer {

inline constexpr uint64_t maxFileBytes = uint64_t(1) << 30;
/// Of brackets, and of regions. Parsers and passes recurse through each level.
inline constexpr unsigned maxNesting = 1000;

/// The bytes of a file, or for `-` of standard input, without a byte order
/// mark. Text whose lines all end in a bare carriage return gets line feeds.
/// The error does not name the file.
llvm::Expected<std::string> readInput(const llvm::Twine &path);

/// Whether the brackets of MLIR or JSON text nest past the limit.
bool nestsTooDeeply(llvm::StringRef text);
std::string describeNestingLimit();

} // namespace isomer

#endif // ISOMER_SUPPORT_INPUT_H
