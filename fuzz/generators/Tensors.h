// Operands for the ops of `tensor` and `linalg`.

#ifndef ISOMER_FUZZ_GENERATORS_TENSORS_H
#define ISOMER_FUZZ_GENERATORS_TENSORS_H

#include "fuzz/generators/Draft.h"

namespace isomer {

using TensorValue = mlir::TypedValue<mlir::RankedTensorType>;
using Mixed = llvm::SmallVector<mlir::OpFoldResult>;

/// The main operand: ranked, of signless integers or floats, and small.
TensorValue anyTensorValue(Draft &d, int64_t minRank = 0);
/// It has these extents when it runs, and its elements are defined.
TensorValue tensorOf(Draft &d, llvm::ArrayRef<mlir::OpFoldResult> sizes,
                     mlir::Type element);
/// Its elements need not be defined.
TensorValue destinationOf(Draft &d, llvm::ArrayRef<mlir::OpFoldResult> sizes,
                          mlir::Type element);
Mixed sizesOf(Draft &d, mlir::Value shaped);
/// Positive, and some of them dynamic.
Mixed anySizes(Draft &d, int64_t rank);
/// A scalar that fills or pads. Patterns need two of them to be the same.
mlir::Value anyFiller(Draft &d, mlir::Type element);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_TENSORS_H
