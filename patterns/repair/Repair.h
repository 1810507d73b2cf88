// Writes patterns with their guards, in the language of a file.

#ifndef ISOMER_PATTERNS_REPAIR_REPAIR_H
#define ISOMER_PATTERNS_REPAIR_REPAIR_H

#include "patterns/guards/Formula.h"
#include "patterns/input/Rule.h"

namespace isomer::patterns {

/// What has to be added to a pattern, with one line for each clause.
std::string sourceOf(const Formula &guard, Language language);

/// The pattern once for each clause. Empty if its text cannot be edited.
std::string printRepaired(const RuleFile &file, const Rule &rule,
                          mlir::pdl::PatternOp pattern, const Formula &guard,
                          Language language);

/// The file with each of its rules replaced by its entry in `repaired`, unless
/// that is empty. `source` lends its context.
llvm::Expected<std::string> assemble(const RuleFile &file,
                                     ArrayRef<std::string> repaired,
                                     Language language, Source &source);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_REPAIR_REPAIR_H
