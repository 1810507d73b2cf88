// The initial value of a public global changes, and the function does not name it.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: the initial value of @table

//--- before.mlir
memref.global @table : memref<2xi32> = dense<[1, 2]>
func.func private @reads_table() -> i32
func.func @f() -> i32 {
  %r = func.call @reads_table() : () -> i32
  return %r : i32
}

//--- after.mlir
memref.global @table : memref<2xi32> = dense<[1, 9]>
func.func private @reads_table() -> i32
func.func @f() -> i32 {
  %r = func.call @reads_table() : () -> i32
  return %r : i32
}
