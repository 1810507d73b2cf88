// An atomic becomes a load and a store, which another thread can come between.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unknown
// CHECK: drops an atomic update

//--- before.mlir
func.func @f(%m: memref<1xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.atomic_rmw addi %x, %m[%c0] : (i32, memref<1xi32>) -> i32
  return %old : i32
}

//--- after.mlir
func.func @f(%m: memref<1xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.load %m[%c0] : memref<1xi32>
  %new = arith.addi %old, %x : i32
  memref.store %new, %m[%c0] : memref<1xi32>
  return %old : i32
}
