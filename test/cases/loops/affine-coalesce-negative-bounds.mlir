// Two negative trip counts multiply to a positive one, so empty loops run.
// AFTER is from --affine-loop-coalescing.
// Reported in https://github.com/llvm/llvm-project/issues/223231
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m: memref<1xi32>, %p: index, %q: index) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %p {
    affine.for %j = 0 to %q {
      %x = affine.load %m[0] : memref<1xi32>
      %y = arith.addi %x, %one : i32
      affine.store %y, %m[0] : memref<1xi32>
    }
  }
  return
}

//--- after.mlir
#map = affine_map<()[s0] -> (s0)>
#map1 = affine_map<(d0)[s0] -> (d0 * s0)>
#map2 = affine_map<(d0)[s0] -> (d0 mod s0)>
#map3 = affine_map<(d0)[s0] -> (d0 floordiv s0)>
module {
  func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: index) {
    %c1_i32 = arith.constant 1 : i32
    %0 = affine.apply #map()[%arg1]
    %1 = affine.apply #map()[%arg2]
    %2 = affine.apply #map1(%0)[%1]
    affine.for %arg3 = 0 to %2 {
      %3 = affine.apply #map2(%arg3)[%1]
      %4 = affine.apply #map3(%arg3)[%1]
      %5 = affine.load %arg0[0] : memref<1xi32>
      %6 = arith.addi %5, %c1_i32 : i32
      affine.store %6, %arg0[0] : memref<1xi32>
    }
    return
  }
}
