// The legality check misses a dependence distance of exactly -1.
// AFTER is from --affine-loop-tile=tile-size=2.
// Reported in https://github.com/llvm/llvm-project/pull/192858
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m: memref<3x5xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 1 to 5 {
      %x = affine.load %m[%i, %j] : memref<3x5xi32>
      affine.store %x, %m[%i + 1, %j - 1] : memref<3x5xi32>
    }
  }
  return
}

//--- after.mlir
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2)>
module {
  func.func @f(%arg0: memref<3x5xi32>) {
    affine.for %arg1 = 0 to 2 step 2 {
      affine.for %arg2 = 1 to 5 step 2 {
        affine.for %arg3 = #map(%arg1) to #map1(%arg1) {
          affine.for %arg4 = #map(%arg2) to #map1(%arg2) {
            %0 = affine.load %arg0[%arg3, %arg4] : memref<3x5xi32>
            affine.store %0, %arg0[%arg3 + 1, %arg4 - 1] : memref<3x5xi32>
          }
        }
      }
    }
    return
  }
}
