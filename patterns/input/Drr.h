// Reads the declarative rewrite rules of a TableGen file as PDL.

#ifndef ISOMER_PATTERNS_INPUT_DRR_H
#define ISOMER_PATTERNS_INPUT_DRR_H

#include "patterns/input/Rule.h"

namespace isomer::patterns {

/// Adds the rules of its text to `file`. With `areCompiled`, only their
/// matches.
llvm::Error readDrr(RuleFile &file, const std::vector<std::string> &includePath,
                    bool areCompiled);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INPUT_DRR_H
