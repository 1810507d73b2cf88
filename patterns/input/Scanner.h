// Finds the parts of a pattern in the text of PDLL or of TableGen.

#ifndef ISOMER_PATTERNS_INPUT_SCANNER_H
#define ISOMER_PATTERNS_INPUT_SCANNER_H

#include "llvm/ADT/StringRef.h"

namespace isomer::patterns {

/// The first of `stops` from `from` on that is in no comment, string or pair of
/// `brackets`, such as "()[]". The size of the text if there is none.
size_t findOutside(llvm::StringRef text, size_t from, llvm::StringRef stops,
                   llvm::StringRef brackets);

/// Both count from 1.
size_t offsetOf(llvm::StringRef text, int64_t line, int64_t column);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INPUT_SCANNER_H
