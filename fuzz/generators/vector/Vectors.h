// The types, operands and masks of vector ops.

#ifndef ISOMER_FUZZ_GENERATORS_VECTOR_VECTORS_H
#define ISOMER_FUZZ_GENERATORS_VECTOR_VECTORS_H

#include "fuzz/generators/Draft.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace isomer {

using Vector = mlir::TypedValue<mlir::VectorType>;

/// One dimension of a vector.
struct VectorAxis {
  int64_t count;
  bool isScalable = false;
};
using AxisList = llvm::SmallVector<VectorAxis>;

AxisList axesOf(mlir::VectorType type);
mlir::VectorType vectorOf(llvm::ArrayRef<VectorAxis> dims, mlir::Type element);
/// `element` itself if there are no dimensions.
mlir::Type vectorOrScalar(llvm::ArrayRef<VectorAxis> dims, mlir::Type element);

/// What an op asks of its main operand.
struct VectorNeeds {
  int64_t minRank = 0, maxRank = 3;
  bool isFixed = false;
};
mlir::VectorType anyVectorType(Draft &d, VectorNeeds needs = {});
Vector anyVector(Draft &d, VectorNeeds needs = {});
/// Any other operand, be it a vector or a scalar. It is often a splat.
mlir::Value vectorOperand(Draft &d, mlir::Type type);

/// For a vector of `type`.
mlir::Value anyMask(Draft &d, mlir::VectorType type);
/// At times puts `op`, the newest op, in a `vector.mask`. It returns what has
/// the results now.
mlir::Operation *maybeMasked(Draft &d, mlir::Operation *op);

// What the ops on SME tiles share with those on other vectors.
void transferReadOf(Draft &d, mlir::VectorType type);
void transferWriteOf(Draft &d, Vector vector);
/// A memref that holds a vector, and where the vector starts in it.
struct VectorPlace {
  VectorPlace(Draft &d, mlir::VectorType type);

  mlir::Value base;
  Values indices;
};

/// Related ops, of which each mostly takes the result of the last.
template <auto... Steps>
void inTurn(Draft &d) {
  (Steps(d), ...);
}

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_VECTOR_VECTORS_H
