// The small steps by which a function is made simpler.

#ifndef ISOMER_FUZZ_REDUCER_EDITS_H
#define ISOMER_FUZZ_REDUCER_EDITS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace isomer {

/// Makes change `number` of one kind, or returns false if there are not so
/// many. It may change nothing, or leave IR that does not verify.
using Edit = bool (*)(mlir::FunctionOpInterface function, size_t number);

/// Those that can remove the most come first.
llvm::ArrayRef<Edit> allEdits();

/// No verifier would notice if their positions went out of bounds.
void keepSparseElements(mlir::AttrTypeReplacer &replacer);

/// Extents that are equal mostly have to be, so all of them change together.
void replaceExtent(mlir::FunctionOpInterface function, int64_t from,
                   int64_t to);

/// But for modules, functions, terminators, and the bodies of named `linalg`
/// ops, which are not printed.
llvm::SmallVector<mlir::Operation *> opsOf(mlir::Operation *root);
inline size_t countOps(mlir::Operation *root) { return opsOf(root).size(); }

} // namespace isomer

#endif // ISOMER_FUZZ_REDUCER_EDITS_H
