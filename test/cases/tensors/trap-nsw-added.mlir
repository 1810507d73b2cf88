// The target is poison where the source wraps.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y : i32
  return %r : i32
}

//--- after.mlir
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y overflow<nsw> : i32
  return %r : i32
}
