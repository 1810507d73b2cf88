// The steady-state loop of a pipeline ends at n - 2, which wraps for the two least values of n, so
// an empty loop runs out of bounds.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%in: memref<?xi32>, %out: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %in[%i] {__test_pipelining_stage__ = 0, __test_pipelining_op_order__ = 2} : memref<?xi32>
    %y = arith.muli %x, %five {__test_pipelining_stage__ = 1, __test_pipelining_op_order__ = 1} : i32
    memref.store %y, %out[%i] {__test_pipelining_stage__ = 2, __test_pipelining_op_order__ = 0} : memref<?xi32>
  } {__test_pipelining_loop__}
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>, %arg2: index) {
    %c-1 = arith.constant -1 : index
    %c2 = arith.constant 2 : index
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c5_i32 = arith.constant 5 : i32
    %0 = arith.cmpi sgt, %arg2, %c0 : index
    %1 = scf.if %0 -> (i32) {
      %15 = memref.load %arg0[%c0] : memref<?xi32>
      scf.yield %15 : i32
    } else {
      scf.yield %c0_i32 : i32
    }
    %2 = arith.cmpi sgt, %arg2, %c1 : index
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
    %5 = arith.subi %arg2, %c2 : index
    %6:2 = scf.for %arg3 = %c0 to %5 step %c1 iter_args(%arg4 = %3, %arg5 = %4) -> (i32, i32) {
      memref.store %arg4, %arg1[%arg3] : memref<?xi32>
      %15 = arith.muli %arg5, %c5_i32 : i32
      %16 = arith.addi %arg3, %c2 : index
      %17 = memref.load %arg0[%16] : memref<?xi32>
      scf.yield %15, %17 : i32, i32
    }
    %7 = arith.addi %arg2, %c1 : index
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
