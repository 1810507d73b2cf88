// The epilogue starts at trip max(0, n - 2), as --test-scf-pipelining of MLIR 22 has it.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%in: memref<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %in, %c0 : memref<?xi32>
  %five = arith.constant 5 : i32
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %in[%i] : memref<?xi32>
    %y = arith.muli %x, %five : i32
    memref.store %y, %out[%i] : memref<?xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>) {
    %c-1 = arith.constant -1 : index
    %c2 = arith.constant 2 : index
    %c0_i32 = arith.constant 0 : i32
    %c5_i32 = arith.constant 5 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.cmpi sgt, %dim, %c0 : index
    %1 = scf.if %0 -> (i32) {
      %15 = memref.load %arg0[%c0] : memref<?xi32>
      scf.yield %15 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    %2 = arith.cmpi sgt, %dim, %c1 : index
    %3 = scf.if %0 -> (i32) {
      %15 = arith.muli %1, %c5_i32 : i32
      scf.yield %15 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    %4 = scf.if %2 -> (i32) {
      %15 = memref.load %arg0[%c1] : memref<?xi32>
      scf.yield %15 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    %5 = arith.subi %dim, %c2 : index
    %6:2 = scf.for %arg2 = %c0 to %5 step %c1 iter_args(%arg3 = %3, %arg4 = %4) -> (i32, i32) {
      memref.store %arg3, %arg1[%arg2] : memref<?xi32>
      %15 = arith.muli %arg4, %c5_i32 : i32
      %16 = arith.addi %arg2, %c2 : index
      %17 = memref.load %arg0[%16] : memref<?xi32>
      scf.yield %15, %17 : i32, i32
    }
    %7 = arith.addi %dim, %c1 : index
    %8 = arith.addi %7, %c-1 : index
    %9 = arith.subi %8, %c2 : index
    %10 = arith.maxsi %9, %c0 : index
    %11 = arith.addi %10, %c1 : index
    %12 = arith.cmpi sge, %8, %c1 : index
    %13 = arith.cmpi sge, %8, %c2 : index
    scf.if %12 {
      memref.store %6#0, %arg1[%10] : memref<?xi32>
    } else {
    }
    %14 = scf.if %13 -> (i32) {
      %15 = arith.muli %6#1, %c5_i32 : i32
      scf.yield %15 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    scf.if %13 {
      memref.store %14, %arg1[%11] : memref<?xi32>
    } else {
    }
    return
  }
}
