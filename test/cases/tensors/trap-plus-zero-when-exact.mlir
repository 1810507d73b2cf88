// Bit for bit, -0 + 0 is +0.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --fp=exact | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %k = "tosa.const"() <{values = dense<0.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %r = tosa.add %x, %k : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    return %arg0 : tensor<3xf32>
  }
}
