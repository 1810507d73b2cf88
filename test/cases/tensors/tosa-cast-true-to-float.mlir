// The cast folder reads boolean true as signed -1 when converting to float.
// Note: types accepted by the dialect but outside the TOSA 1.0 type tables.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %k = "tosa.const"() <{values = dense<true> : tensor<3xi1>}> : () -> tensor<3xi1>
  %c = tosa.cast %k : (tensor<3xi1>) -> tensor<3xf32>
  %r = tosa.add %x, %c : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "tosa.const"() <{values = dense<-1.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
    %1 = tosa.add %arg0, %0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
}
