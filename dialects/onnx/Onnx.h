// The onnx dialect. Onnx.td declares its ops.

#ifndef ISOMER_DIALECTS_ONNX_ONNX_H
#define ISOMER_DIALECTS_ONNX_ONNX_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/onnx/OnnxDialect.h.inc"

#define GET_OP_CLASSES
#include "dialects/onnx/OnnxOps.h.inc"

namespace isomer::onnx {

/// The entries of an array of i64, such as `perm` or `pads`.
llvm::SmallVector<int64_t> integersOf(mlir::ArrayAttr array);

} // namespace isomer::onnx

#endif // ISOMER_DIALECTS_ONNX_ONNX_H
