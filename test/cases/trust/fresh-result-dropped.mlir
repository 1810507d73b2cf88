// A result that is a fresh copy is dropped as if it were the argument.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: the buffer of result 0

//--- before.mlir
func.func @f(%a: memref<4xi32>) -> memref<4xi32> {
  %c = memref.alloc() : memref<4xi32>
  memref.copy %a, %c : memref<4xi32> to memref<4xi32>
  return %c : memref<4xi32>
}

//--- after.mlir
func.func @f(%a: memref<4xi32>) {
  return
}
