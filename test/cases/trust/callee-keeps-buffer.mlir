// A load is forwarded across a call, from a buffer that a callee handed out.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: a value differs

//--- before.mlir
func.func private @get_buffer() -> memref<4xi32>
func.func private @refill()
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %m = func.call @get_buffer() : () -> memref<4xi32>
  %old = memref.load %m[%c0] : memref<4xi32>
  func.call @refill() : () -> ()
  %new = memref.load %m[%c0] : memref<4xi32>
  %d = arith.subi %new, %old : i32
  return %d : i32
}

//--- after.mlir
func.func private @get_buffer() -> memref<4xi32>
func.func private @refill()
func.func @f() -> i32 {
  %m = func.call @get_buffer() : () -> memref<4xi32>
  func.call @refill() : () -> ()
  %d = arith.constant 0 : i32
  return %d : i32
}
