// Two i8 negations cancel although the first saturates -128 to 127.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<3xi8>) -> tensor<3xi8> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k = tosa.negate %x, %z, %z : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  %r = tosa.negate %k, %z, %z : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xi8>) -> tensor<3xi8> {
    return %arg0 : tensor<3xi8>
  }
}
