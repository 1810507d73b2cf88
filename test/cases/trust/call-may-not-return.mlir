// AFTER deletes a bounds check that calls `exit`.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: the number of calls that return = 0

//--- before.mlir
func.func private @exit(i32)
func.func @f(%m: memref<?xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %bad = arith.cmpi uge, %i, %n : index
  scf.if %bad {
    %code = arith.constant 7 : i32
    func.call @exit(%code) : (i32) -> ()
  }
  %v = memref.load %m[%i] : memref<?xi32>
  return %v : i32
}

//--- after.mlir
func.func private @exit(i32)
func.func @f(%m: memref<?xi32>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<?xi32>
  return %v : i32
}
