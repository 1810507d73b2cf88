// A load of one argument is hoisted over the stores to another.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: --alias=false would pass

//--- before.mlir
func.func @f(%out: memref<4xi32>, %k: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %s = affine.load %k[0] : memref<4xi32>
    %x = affine.load %out[%i] : memref<4xi32>
    %y = arith.addi %x, %s : i32
    affine.store %y, %out[%i] : memref<4xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
    %0 = affine.load %arg1[0] : memref<4xi32>
    affine.for %arg2 = 0 to 4 {
      %1 = affine.load %arg0[%arg2] : memref<4xi32>
      %2 = arith.addi %1, %0 : i32
      affine.store %2, %arg0[%arg2] : memref<4xi32>
    }
    return
  }
}
