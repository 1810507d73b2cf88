// One contractable value is computed twice, fused once and once not.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unknown
// CHECK: rounds in two ways

//--- before.mlir
#id = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @f(%x: tensor<?xf32>, %scale: f32, %bias: f32) -> tensor<?xf32> {
  %low = arith.constant dense<0xFF800000> : tensor<f32>
  %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) {
  ^bb0(%e: f32, %o: f32):
    %p = arith.mulf %e, %scale fastmath<contract> : f32
    %s = arith.addf %p, %bias fastmath<contract> : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %max = linalg.generic {indexing_maps = [#id, #one], iterator_types = ["reduction"]}
      ins(%y : tensor<?xf32>) outs(%low : tensor<f32>) {
  ^bb0(%e: f32, %m: f32):
    %n = arith.maximumf %m, %e : f32
    linalg.yield %n : f32
  } -> tensor<f32>
  %r = linalg.generic {indexing_maps = [#id, #one, #id], iterator_types = ["parallel"]}
      ins(%y, %max : tensor<?xf32>, tensor<f32>) outs(%x : tensor<?xf32>) {
  ^bb0(%e: f32, %m: f32, %o: f32):
    %d = arith.subf %e, %m : f32
    %p = math.exp %d : f32
    linalg.yield %p : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- after.mlir
#id = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @f(%x: tensor<?xf32>, %scale: f32, %bias: f32) -> tensor<?xf32> {
  %low = arith.constant dense<0xFF800000> : tensor<f32>
  %max = linalg.generic {indexing_maps = [#id, #one], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%low : tensor<f32>) {
  ^bb0(%e: f32, %m: f32):
    %t = arith.mulf %e, %scale : f32
    %y = arith.addf %t, %bias : f32
    %n = arith.maximumf %m, %y : f32
    linalg.yield %n : f32
  } -> tensor<f32>
  %r = linalg.generic {indexing_maps = [#id, #one, #id], iterator_types = ["parallel"]}
      ins(%x, %max : tensor<?xf32>, tensor<f32>) outs(%x : tensor<?xf32>) {
  ^bb0(%e: f32, %m: f32, %o: f32):
    %y = math.fma %e, %scale, %bias : f32
    %d = arith.subf %y, %m : f32
    %p = math.exp %d : f32
    linalg.yield %p : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
