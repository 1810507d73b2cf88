// The same sum, term by term; nothing needs unrolling.
// AFTER is from
// --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor))".
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<2x2048x2048xf32>, %b: tensor<2x2048x2048xf32>) -> tensor<2x2048x2048xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.matmul %a, %b, %z, %z : (tensor<2x2048x2048xf32>, tensor<2x2048x2048xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x2048x2048xf32>
  return %r : tensor<2x2048x2048xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<2x2048x2048xf32>, %arg1: tensor<2x2048x2048xf32>) -> tensor<2x2048x2048xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<2x2048x2048xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<2x2048x2048xf32>) -> tensor<2x2048x2048xf32>
    %2 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<2x2048x2048xf32>, tensor<2x2048x2048xf32>) outs(%1 : tensor<2x2048x2048xf32>) -> tensor<2x2048x2048xf32>
    return %2 : tensor<2x2048x2048xf32>
  }
}
