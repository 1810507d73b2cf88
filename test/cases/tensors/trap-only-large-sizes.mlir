// Right for every extent up to 5000, so a bounded search must not call it
// proved; the witness still fits in memory.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: tensor<?x2xf32>) -> tensor<?x2xf32> {
  return %a : tensor<?x2xf32>
}

//--- after.mlir
func.func @f(%a: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%a : tensor<?x2xf32>) {
  ^bb0(%x: f32):
  %i = linalg.index 0 : index
  %j = linalg.index 1 : index
  %c = arith.constant 5000 : index
  %hit = arith.cmpi uge, %i, %c : index
  %v = arith.constant 1.0 : f32
  %y = arith.select %hit, %v, %x : f32
  linalg.yield %y : f32
  } -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
