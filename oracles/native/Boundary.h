// Builds the IR that carries values into and out of buffers.

#ifndef ISOMER_ORACLES_NATIVE_BOUNDARY_H
#define ISOMER_ORACLES_NATIVE_BOUNDARY_H

#include "mlir/IR/Builders.h"

namespace isomer {

/// `check` reads BEFORE into another context than AFTER. Null if `type` cannot
/// be had in this one.
mlir::Type importType(mlir::Type type, mlir::MLIRContext *context);

/// Whether a value of this type lies in a buffer as it does in a Tensor.
bool canCross(mlir::Type type);

/// The buffer that holds a value of `type`: a memref itself, or else its
/// elements in row-major order.
mlir::MemRefType bufferTypeOf(mlir::Type type);
/// With such a buffer for each ranked tensor.
mlir::FunctionType bufferized(mlir::FunctionType type);
/// The value of `type` in such a buffer.
mlir::Value readBuffer(mlir::ImplicitLocOpBuilder &b, mlir::Value buffer,
                       mlir::Type type);
/// The buffer of a ranked tensor, to be read only.
mlir::Value viewTensor(mlir::ImplicitLocOpBuilder &b, mlir::Value tensor);
/// A new, dense buffer with the elements of `value`.
mlir::Value copyToBuffer(mlir::ImplicitLocOpBuilder &b, mlir::Value value);
/// A tensor or a memref as one of a compatible type.
mlir::Value castTo(mlir::ImplicitLocOpBuilder &b, mlir::Value value,
                   mlir::Type type);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_BOUNDARY_H
