// A copy becomes a clone, whose source is then written.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: poison

//--- before.mlir
func.func @f(%a: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c = memref.alloc() : memref<4xi32>
  memref.copy %a, %c : memref<4xi32> to memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  %v = memref.load %c[%c0] : memref<4xi32>
  memref.dealloc %c : memref<4xi32>
  return %v : i32
}

//--- after.mlir
func.func @f(%a: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c = bufferization.clone %a : memref<4xi32> to memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  %v = memref.load %c[%c0] : memref<4xi32>
  memref.dealloc %c : memref<4xi32>
  return %v : i32
}
