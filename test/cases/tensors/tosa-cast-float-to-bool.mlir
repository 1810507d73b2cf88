// The cast folder rounds a float to a 1-bit integer instead of testing it
// against zero.
// Note: types accepted by the dialect but outside the TOSA 1.0 type tables.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<2xi1>) -> tensor<2xi1> {
  %k = "tosa.const"() <{values = dense<0.25> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c = tosa.cast %k : (tensor<2xf32>) -> tensor<2xi1>
  %r = tosa.logical_and %x, %c : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<2xi1>) -> tensor<2xi1> {
    %0 = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
    %1 = tosa.logical_and %arg0, %0 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}
