// Multiplying by a zero splat folds to zero although an infinite or NaN operand
// must give NaN.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %k = "tosa.const"() <{values = dense<0.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %sh = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %sh : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}
