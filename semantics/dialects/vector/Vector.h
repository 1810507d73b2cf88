// What the rules of vector ops have in common. A scalable extent is a constant,
// because a function is translated once for each vector length.

#ifndef ISOMER_SEMANTICS_DIALECTS_VECTOR_VECTOR_H
#define ISOMER_SEMANTICS_DIALECTS_VECTOR_VECTOR_H

#include "semantics/Rules.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace isomer::vector {

using namespace mlir::vector;

/// The value of an extent of a vector.
inline int64_t lengthOf(Scalar extent) {
  return extent.value->value.getSExtValue();
}

/// A lane of a mask operand. Without the operand, every lane is enabled.
Scalar isEnabled(Translator &b, mlir::Value mask, Index lane);

/// The operands of the `vector.mask` around `op`, or null.
mlir::Value maskAround(mlir::Operation *op);
mlir::Value passthruAround(mlir::Operation *op);

/// `x * y + z`, rounded once.
Scalar multiplyAdd(Builder &b, Scalar x, Scalar y, Scalar z);

void addDataMovementRules(Rules &rules);
void addMemoryRules(Rules &rules);
void addReductionRules(Rules &rules);

} // namespace isomer::vector

#endif // ISOMER_SEMANTICS_DIALECTS_VECTOR_VECTOR_H
