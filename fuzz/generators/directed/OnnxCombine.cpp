// A product with a bias, an identity, and pads by a constant.

#include "fuzz/generators/Onnx.h"
#include "fuzz/generators/directed/Directed.h"

void isomer::model::aimAtOnnxCombine(Productions &table) {
  using namespace onnx;
  Aim aim{table, Family::AtOnnxCombine, onnxDialect};
  aim({isFactor, 2, 2}, {matMul<>, with<AddOp>});
  aim({isFactor, 1, 3}, {matMul<>, with<AddOp>, unary<IdentityOp>});
  aim({isData}, {maybe<transpose>, unary<IdentityOp>});
  aim({isTerm, 1, 2}, {padConstantValue});
}
