// Copies of a PDL pattern with more conditions, or with fewer.

#ifndef ISOMER_PATTERNS_REPAIR_EDITS_H
#define ISOMER_PATTERNS_REPAIR_EDITS_H

#include "patterns/guards/Formula.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"

namespace isomer::patterns {

using OwnedPattern = mlir::OwningOpRef<mlir::pdl::PatternOp>;

OwnedPattern withClause(mlir::pdl::PatternOp pattern, const Clause &clause);

/// One for each call of the library, each literal attribute and each literal
/// type in its match, with that condition in words.
std::vector<std::pair<std::string, OwnedPattern>>
withoutEachCondition(mlir::pdl::PatternOp pattern);

/// Removes its calls of C++ that isomer does not have, and returns their names.
/// The error names one that it cannot do without.
llvm::Expected<std::vector<std::string>>
dropUnknownCalls(mlir::pdl::PatternOp pattern);
/// Removes all that its match asks of C++, and all that its rewrite does.
void keepOnlyStructure(mlir::pdl::PatternOp pattern);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_REPAIR_EDITS_H
