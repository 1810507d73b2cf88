// Only the sign of a zero result changes, which the TOSA conformance check does
// not test.
// Note: a bit-exact IEEE checker will say different; the verdict rests on the
// TOSA 1.0.2 precision rules, which accept a zero of either sign.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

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
