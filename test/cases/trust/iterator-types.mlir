// An interchange permutes the maps and forgets `iterator_types`.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: two steps of a parallel loop

//--- before.mlir
func.func @f(%a: tensor<4x4xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xi32>) outs(%o : tensor<4xi32>) {
  ^bb0(%x: i32, %s: i32):
    %n = arith.addi %s, %x : i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

//--- after.mlir
func.func @f(%a: tensor<4x4xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k, i) -> (i, k)>, affine_map<(k, i) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xi32>) outs(%o : tensor<4xi32>) {
  ^bb0(%x: i32, %s: i32):
    %n = arith.addi %s, %x : i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
