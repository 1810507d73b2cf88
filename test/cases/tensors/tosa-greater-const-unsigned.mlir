// The comparison folder compares ui8 constants as signed, so 200 > 9 is false.
// Note: types accepted by the dialect but outside the TOSA 1.0 type tables.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<2xi1>) -> tensor<2xi1> {
  %a = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %b = "tosa.const"() <{values = dense<9> : tensor<2xui8>}> : () -> tensor<2xui8>
  %g = tosa.greater %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  %r = tosa.logical_and %x, %g : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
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
