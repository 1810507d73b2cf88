// An in-place generic is erased as a no-op without checking what it yields.
// AFTER is from --canonicalize of MLIR 19.
// Reported in https://github.com/llvm/llvm-project/issues/129414
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m: memref<2xi32>, %v: i32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<2xi32>) outs(%m : memref<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    linalg.yield %v : i32
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
    return
  }
}
