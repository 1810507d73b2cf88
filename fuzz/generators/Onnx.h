// The steps that make ONNX ops.

#ifndef ISOMER_FUZZ_GENERATORS_ONNX_H
#define ISOMER_FUZZ_GENERATORS_ONNX_H

#include "dialects/onnx/Onnx.h"
#include "fuzz/generators/Model.h"

namespace isomer::model::onnx {

using namespace isomer::onnx;

// The elements that data movement, arithmetic and products take.
inline bool isData(mlir::Type element) { return !element.isInteger(48); }
inline bool isTerm(mlir::Type element) {
  return isData(element) && isNumber(element);
}
inline bool isFactor(mlir::Type element) {
  return element.isFloat() || element.isInteger(32) || element.isInteger(64);
}

template <typename OpT>
inline constexpr Step with = withPartner<onnxDialect, binary<OpT>>;

// `Second` makes the second factor, of the given type.
using Operand = mlir::Value (*)(Draft &, mlir::RankedTensorType);
mlir::Value plain(Draft &d, mlir::RankedTensorType type);
mlir::Value transposed(Draft &d, mlir::RankedTensorType type);
mlir::Value matMulBy(Draft &d, mlir::Value x, Operand second);
mlir::Value gemmBy(Draft &d, mlir::Value x, Operand second);

template <Operand Second = plain>
mlir::Value matMul(Draft &d, mlir::Value x) {
  return matMulBy(d, x, Second);
}

template <Operand Second = plain>
mlir::Value gemm(Draft &d, mlir::Value x) {
  return gemmBy(d, x, Second);
}

mlir::Value transpose(Draft &d, mlir::Value x);
mlir::Value reshape(Draft &d, mlir::Value x);
mlir::Value slice(Draft &d, mlir::Value x);
mlir::Value padConstantValue(Draft &d, mlir::Value x);

} // namespace isomer::model::onnx

#endif // ISOMER_FUZZ_GENERATORS_ONNX_H
