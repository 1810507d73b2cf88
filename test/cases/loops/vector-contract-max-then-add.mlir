// An addition is folded into the accumulator of a contraction that combines
// with max.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: vector<1x2xi32>, %b: vector<2x1xi32>, %c: vector<1x1xi32>) -> vector<1x1xi32> {
  %z = arith.constant dense<0> : vector<1x1xi32>
  %k = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %z : vector<1x2xi32>, vector<2x1xi32> into vector<1x1xi32>
  %r = arith.addi %k, %c : vector<1x1xi32>
  return %r : vector<1x1xi32>
}

//--- after.mlir
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: vector<1x2xi32>, %arg1: vector<2x1xi32>, %arg2: vector<1x1xi32>) -> vector<1x1xi32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %arg0, %arg1, %arg2 : vector<1x2xi32>, vector<2x1xi32> into vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
