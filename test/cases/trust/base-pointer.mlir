// A callee that gets a base buffer reaches the whole allocation.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: argument 0 of call 1, @ukernel

//--- before.mlir
func.func private @ukernel(memref<i32>, index, index) -> i32
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  %base, %off, %size, %stride = memref.extract_strided_metadata %m : memref<4xi32> -> memref<i32>, index, index, index
  %r = func.call @ukernel(%base, %off, %size) : (memref<i32>, index, index) -> i32
  return %r : i32
}

//--- after.mlir
func.func private @ukernel(memref<i32>, index, index) -> i32
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  %z = arith.constant 0 : i32
  linalg.fill ins(%z : i32) outs(%m : memref<4xi32>)
  memref.store %x, %m[%c0] : memref<4xi32>
  %base, %off, %size, %stride = memref.extract_strided_metadata %m : memref<4xi32> -> memref<i32>, index, index, index
  %r = func.call @ukernel(%base, %off, %size) : (memref<i32>, index, index) -> i32
  return %r : i32
}
