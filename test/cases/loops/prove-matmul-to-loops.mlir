// Final contents of the buffers agree.
// AFTER is from --convert-linalg-to-loops.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: memref<24x17xf32>, %b: memref<17x30xf32>, %c: memref<24x30xf32>) {
  linalg.matmul ins(%a, %b : memref<24x17xf32>, memref<17x30xf32>) outs(%c : memref<24x30xf32>)
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<24x17xf32>, %arg1: memref<17x30xf32>, %arg2: memref<24x30xf32>) {
    %c0 = arith.constant 0 : index
    %c24 = arith.constant 24 : index
    %c1 = arith.constant 1 : index
    %c30 = arith.constant 30 : index
    %c17 = arith.constant 17 : index
    scf.for %arg3 = %c0 to %c24 step %c1 {
      scf.for %arg4 = %c0 to %c30 step %c1 {
        scf.for %arg5 = %c0 to %c17 step %c1 {
          %0 = memref.load %arg0[%arg3, %arg5] : memref<24x17xf32>
          %1 = memref.load %arg1[%arg5, %arg4] : memref<17x30xf32>
          %2 = memref.load %arg2[%arg3, %arg4] : memref<24x30xf32>
          %3 = arith.mulf %0, %1 : f32
          %4 = arith.addf %2, %3 : f32
          memref.store %4, %arg2[%arg3, %arg4] : memref<24x30xf32>
        }
      }
    }
    return
  }
}
