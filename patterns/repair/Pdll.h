// Prints PDL as PDLL.

#ifndef ISOMER_PATTERNS_REPAIR_PDLL_H
#define ISOMER_PATTERNS_REPAIR_PDLL_H

#include "patterns/guards/Formula.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"

namespace isomer::patterns {

std::string printPdll(mlir::pdl::PatternOp pattern);
/// The statements of a clause, with the names of its variables.
std::string printPdll(const Clause &clause);
/// As Predicates.pdll has it, but for the names of the parameters.
std::string declarationOf(const predicates::Condition &condition);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_REPAIR_PDLL_H
