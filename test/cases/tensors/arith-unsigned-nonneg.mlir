// Both operands are non-negative, so floor division equals unsigned division.
// AFTER is from --arith-unsigned-when-equivalent.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: i8) -> i32 {
  %d = arith.constant 7 : i32
  %a = arith.extui %x : i8 to i32
  %r = arith.floordivsi %a, %d : i32
  return %r : i32
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i32 {
    %c7_i32 = arith.constant 7 : i32
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.divui %0, %c7_i32 : i32
    return %1 : i32
  }
}
