// Both nibbles of a fresh byte are set, one of them wrongly in AFTER.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: result 0

//--- before.mlir
func.func @f(%lo: i4, %hi: i4) -> (i8, i4) {
  %c4 = arith.constant 4 : i8
  %top = arith.constant -16 : i8
  %bottom = arith.constant 15 : i8
  %m = memref.alloc() : memref<i8>
  %l = arith.extui %lo : i4 to i8
  %h = arith.extui %hi : i4 to i8
  %s = arith.shli %h, %c4 : i8
  %0 = memref.atomic_rmw andi %top, %m[] : (i8, memref<i8>) -> i8
  %1 = memref.atomic_rmw ori %l, %m[] : (i8, memref<i8>) -> i8
  %2 = memref.atomic_rmw andi %bottom, %m[] : (i8, memref<i8>) -> i8
  %3 = memref.atomic_rmw ori %s, %m[] : (i8, memref<i8>) -> i8
  %r = memref.load %m[] : memref<i8>
  return %r, %lo : i8, i4
}

//--- after.mlir
func.func @f(%lo: i4, %hi: i4) -> (i8, i4) {
  %c4 = arith.constant 4 : i8
  %top = arith.constant -16 : i8
  %bottom = arith.constant 15 : i8
  %m = memref.alloc() : memref<i8>
  %l = arith.extui %lo : i4 to i8
  %h = arith.extui %hi : i4 to i8
  %s = arith.shli %l, %c4 : i8
  %0 = memref.atomic_rmw andi %top, %m[] : (i8, memref<i8>) -> i8
  %1 = memref.atomic_rmw ori %l, %m[] : (i8, memref<i8>) -> i8
  %2 = memref.atomic_rmw andi %bottom, %m[] : (i8, memref<i8>) -> i8
  %3 = memref.atomic_rmw ori %s, %m[] : (i8, memref<i8>) -> i8
  %r = memref.load %m[] : memref<i8>
  return %r, %lo : i8, i4
}
