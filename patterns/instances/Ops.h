// What the making of instances knows of ops, beyond their verifiers.

#ifndef ISOMER_PATTERNS_INSTANCES_OPS_H
#define ISOMER_PATTERNS_INSTANCES_OPS_H

#include "patterns/instances/Choices.h"

namespace isomer::patterns {

/// Whether `words`, between its spaces, has that one.
bool isAmong(StringRef word, StringRef words);

/// TOSA, ONNX and StableHLO, which have only tensors, and no poison.
bool isOfTensorDialect(mlir::OperationName name);

/// Each element of its results follows from those of its operands at that
/// position, by one function for all shapes. A `proved` trusts this.
bool isPointwise(mlir::OperationName name);
/// A letter for booleans, signed and unsigned integers, and floats.
char kindOf(Type element);
/// Those that a pointwise op of ONNX or StableHLO takes. None for any other op.
StringRef kindsOf(mlir::OperationName name);
/// Whether the operands of a pointwise an op may differ in shape.
bool broadcasts(mlir::OperationName name);
/// Whether that operand of such an op may be one element for all positions.
bool takesScalarAt(mlir::OperationName name, unsigned position);

/// Whether such an op takes any number of operands.
bool isVariadic(mlir::OperationName name);
/// Whether a `?` in its types goes with an operand, so that none can be added
/// later.
bool spellsOutExtents(mlir::OperationName name);

/// The attribute that holds a constant's value. Null for any other op.
mlir::StringAttr valueNameOf(mlir::OperationName name);
/// The op that makes constants for that one.
mlir::OperationName constantFor(mlir::OperationName user);

/// With the properties that are no attributes.
mlir::NamedAttrList attributesOf(mlir::Operation *op);
/// Null unless it verifies, and keeps each attribute. Its regions are copies of
/// those of `example`, if there is one.
mlir::Operation *createOp(mlir::OpBuilder &builder, mlir::OperationName name,
                          mlir::ValueRange operands, mlir::TypeRange results,
                          const mlir::NamedAttrList &attributes,
                          mlir::Operation *example = nullptr);
/// False too if a verifier crashes.
bool verifies(mlir::Operation *op);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_OPS_H
