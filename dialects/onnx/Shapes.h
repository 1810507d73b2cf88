// What the types of an op's operands say of its result's. Each function takes
// unranked and dynamic tensors, and gives null if they contradict each other.

#ifndef ISOMER_DIALECTS_ONNX_SHAPES_H
#define ISOMER_DIALECTS_ONNX_SHAPES_H

#include "mlir/IR/BuiltinTypes.h"

namespace isomer::onnx {

/// Whether one value could have both types. False if either is null.
bool areCompatible(mlir::Type x, mlir::Type y);

mlir::TensorType broadcastType(mlir::TensorType a, mlir::TensorType b);
mlir::TensorType matMulType(mlir::TensorType a, mlir::TensorType b);
mlir::TensorType paddedType(mlir::TensorType data,
                            llvm::ArrayRef<int64_t> pads);

} // namespace isomer::onnx

#endif // ISOMER_DIALECTS_ONNX_SHAPES_H
