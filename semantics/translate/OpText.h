// Ops as text, by which those of two contexts can be compared.

#ifndef ISOMER_SEMANTICS_TRANSLATE_OPTEXT_H
#define ISOMER_SEMANTICS_TRANSLATE_OPTEXT_H

#include "mlir/IR/Operation.h"

namespace isomer {

/// A digest of the resources in `op` and its regions, of which printed IR holds
/// only the names. Empty if there are none.
std::string digestOfResources(mlir::Operation *op);

/// All that the op is, with that digest, and nothing of what is around it.
void printFully(mlir::Operation *op, llvm::raw_ostream &out,
                bool withLocations = false);
std::string fullTextOf(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_OPTEXT_H
