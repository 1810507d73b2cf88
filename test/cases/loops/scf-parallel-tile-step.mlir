// With a non-unit step the tail guard rejects an iteration that is in range.
// AFTER is from --scf-parallel-loop-tiling="parallel-loop-tile-sizes=2
// no-min-max-bounds=true".
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m: memref<9xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  scf.parallel (%i) = (%c0) to (%c7) step (%c3) {
    memref.store %v, %m[%i] : memref<9xi32>
    scf.reduce
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<9xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c7 = arith.constant 7 : index
    %c0_0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = arith.muli %c3, %c2 : index
    scf.parallel (%arg2) = (%c0) to (%c7) step (%0) {
      scf.parallel (%arg3) = (%c0_0) to (%0) step (%c3) {
        %1 = arith.addi %arg3, %arg2 : index
        %true = arith.constant true
        %2 = arith.muli %arg3, %c3 : index
        %3 = arith.addi %2, %arg2 : index
        %4 = arith.cmpi ult, %3, %c7 : index
        %5 = arith.andi %true, %4 : i1
        scf.if %5 {
          memref.store %arg1, %arg0[%1] : memref<9xi32>
        }
        scf.reduce 
      }
      scf.reduce 
    }
    return
  }
}
