// A clamp to [-inf, inf] is removed although IGNORE mode must turn NaN into the
// lower bound.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    return %arg0 : tensor<3xf32>
  }
}
