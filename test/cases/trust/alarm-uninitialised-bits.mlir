// A mask and an `or` define one nibble of a fresh byte.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: i4) -> i4 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi4>
  memref.store %x, %m[%c0] : memref<2xi4>
  %r = memref.load %m[%c0] : memref<2xi4>
  return %r : i4
}

//--- after.mlir
func.func @f(%x: i4) -> i4 {
  %c0 = arith.constant 0 : index
  %keep = arith.constant -16 : i8
  %m = memref.alloc() : memref<1xi8>
  %w = arith.extui %x : i4 to i8
  %a = memref.atomic_rmw andi %keep, %m[%c0] : (i8, memref<1xi8>) -> i8
  %b = memref.atomic_rmw ori %w, %m[%c0] : (i8, memref<1xi8>) -> i8
  %v = memref.load %m[%c0] : memref<1xi8>
  %r = arith.trunci %v : i8 to i4
  return %r : i4
}
