// One value at one position: only the solver finds it.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: tensor<700x900xi32>) -> tensor<700x900xi32> {
  return %a : tensor<700x900xi32>
}

//--- after.mlir
func.func @f(%a: tensor<700x900xi32>) -> tensor<700x900xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%a : tensor<700x900xi32>) {
  ^bb0(%x: i32):
  %i = linalg.index 0 : index
  %j = linalg.index 1 : index
  %k = arith.constant 40503 : i32
  %m = arith.muli %x, %k : i32
  %w = arith.constant 1299709 : i32
  %p = arith.cmpi eq, %m, %w : i32
  %s = arith.addi %i, %j : index
  %c = arith.constant 1598 : index
  %q = arith.cmpi eq, %s, %c : index
  %hit = arith.andi %p, %q : i1
  %v = arith.constant 0 : i32
  %y = arith.select %hit, %v, %x : i32
  linalg.yield %y : i32
  } -> tensor<700x900xi32>
  return %r : tensor<700x900xi32>
}
