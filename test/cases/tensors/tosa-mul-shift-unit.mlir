// Multiplying by 16 in 64 bits and shifting right by 4 with rounding returns
// the input.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {
  %k = "tosa.const"() <{values = dense<16> : tensor<2xi32>}> : () -> tensor<2xi32>
  %sh = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %sh : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    return %arg0 : tensor<2xi32>
  }
}
