// Anything refines a division by zero; the user has to be told.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is vacuous

//--- before.mlir
func.func @f(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %r = arith.divui %x, %z : i32
  return %r : i32
}

//--- after.mlir
func.func @f(%x: i32) -> i32 {
  %r = arith.constant 7 : i32
  return %r : i32
}
