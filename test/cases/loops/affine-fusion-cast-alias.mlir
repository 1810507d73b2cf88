// Loops are fused across a store made through a cast of the same buffer.
// AFTER is from --affine-loop-fusion.
// Reported in https://github.com/llvm/llvm-project/issues/211599
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: memref<3xi32>, %o: memref<3xi32>) {
  %t = memref.alloc() : memref<3xi32>
  %w = memref.cast %t : memref<3xi32> to memref<?xi32>
  %z = arith.constant 50 : i32
  affine.for %i = 0 to 3 {
    %x = affine.load %a[%i] : memref<3xi32>
    affine.store %x, %t[%i] : memref<3xi32>
  }
  affine.store %z, %w[1] : memref<?xi32>
  affine.for %i = 0 to 3 {
    %x = affine.load %t[%i] : memref<3xi32>
    affine.store %x, %o[%i] : memref<3xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<3xi32>, %arg1: memref<3xi32>) {
    %alloc = memref.alloc() : memref<3xi32>
    %cast = memref.cast %alloc : memref<3xi32> to memref<?xi32>
    %c50_i32 = arith.constant 50 : i32
    affine.store %c50_i32, %cast[1] : memref<?xi32>
    affine.for %arg2 = 0 to 3 {
      %0 = affine.load %arg0[%arg2] : memref<3xi32>
      affine.store %0, %alloc[%arg2] : memref<3xi32>
      %1 = affine.load %alloc[%arg2] : memref<3xi32>
      affine.store %1, %arg1[%arg2] : memref<3xi32>
    }
    return
  }
}
