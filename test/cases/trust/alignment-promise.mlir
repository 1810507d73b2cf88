// AFTER drops the alignment of an allocation, and still assumes it.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unknown
// CHECK: assumes an alignment of

//--- before.mlir
func.func @f(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
  %a = memref.assume_alignment %m, 64 : memref<8xf32>
  memref.store %x, %a[%c1] : memref<8xf32>
  %r = memref.load %a[%c1] : memref<8xf32>
  return %r : f32
}

//--- after.mlir
func.func @f(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<8xf32>
  %a = memref.assume_alignment %m, 64 : memref<8xf32>
  memref.store %x, %a[%c1] : memref<8xf32>
  %r = memref.load %a[%c1] : memref<8xf32>
  return %r : f32
}
