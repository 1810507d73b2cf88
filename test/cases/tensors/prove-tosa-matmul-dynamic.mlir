// The same sum for every M, N and K.
// AFTER is from
// --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor))".
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<1x?x?xf32>, %b: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.matmul %a, %b, %z, %z : (tensor<1x?x?xf32>, tensor<1x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<1x?x?xf32>, %arg1: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg0, %c1 : tensor<1x?x?xf32>
    %c2 = arith.constant 2 : index
    %dim_0 = tensor.dim %arg1, %c2 : tensor<1x?x?xf32>
    %cst_1 = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty(%dim, %dim_0) : tensor<1x?x?xf32>
    %1 = linalg.fill ins(%cst_1 : f32) outs(%0 : tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
    %2 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<1x?x?xf32>, tensor<1x?x?xf32>) outs(%1 : tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
    return %2 : tensor<1x?x?xf32>
  }
}
