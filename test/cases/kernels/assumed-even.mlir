// BEFORE assumes that its argument is even.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %r = arith.remui %n, %c2 : i32
  %ok = arith.cmpi eq, %r, %c0 : i32
  llvm.intr.assume %ok : i1
  return %r : i32
}

//--- after.mlir
func.func @f(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  return %c0 : i32
}
