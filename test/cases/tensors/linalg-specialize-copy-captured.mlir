// A body that yields a captured scalar is taken for a copy of its input.
// AFTER is from --linalg-specialize-generic-ops.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: tensor<2xf32>, %c: tensor<2xf32>, %v: f32) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%c : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: f32) -> tensor<2xf32> {
    %0 = linalg.copy ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
