// The merged clamp takes IGNORE mode and the larger lower bound, which is where
// NaN ended up before.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %k = tosa.clamp %x {min_val = -2.0 : f32, max_val = 5.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  %r = tosa.clamp %k {min_val = 1.0 : f32, max_val = 8.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = tosa.clamp %arg0 {max_val = 5.000000e+00 : f32, min_val = 1.000000e+00 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}
