// The options that select rules. mul-near-one is off, and refuted when it is on.
//
// RUN: isomer verify %s --rewrite=tensor-simplify | FileCheck %s --check-prefix=OFF
// OFF: {{^}}1 proved, 2 unchanged
// RUN: exits 1 isomer verify %s --passes='tensor-simplify{enable=mul-near-one}' | FileCheck %s --check-prefix=ON
// ON: @near_one_onnx is different after tensor-simplify (pattern OnnxMulNearOne)
// ON: @near_one_tosa is different after tensor-simplify (pattern TosaMulNearOne)
//
// RUN: isomer verify %s --passes='tensor-simplify{disable=transpose-noop,transpose-to-reshape}' | FileCheck %s --check-prefix=NONE
// NONE: {{^}}3 unchanged
// RUN: exits 2 isomer verify %s --passes='tensor-simplify{enable=mul-two}' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: tensor-simplify has no rule 'mul-two'
//
// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tensor-simplify{enable=mul-near-one})' | FileCheck %s
// CHECK-COUNT-3: return %arg0

func.func @near_one_onnx(%x: tensor<?xf32>) -> tensor<?xf32> {
  %k = onnx.Constant dense<1.0000005> : tensor<f32>
  %r = "onnx.Mul"(%x, %k) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @near_one_tosa(%x: tensor<?xf32>) -> tensor<?xf32> {
  %k = "tosa.const"() <{values = dense<1.0000005> : tensor<1xf32>}> : () -> tensor<1xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %s : (tensor<?xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @noop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.transpose %x {perms = array<i32: 0>} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
