// It differs only when the product overflows or the divisor is zero, where the
// source is poison or undefined.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: i8, %y: i8) -> i8 {
  %k = arith.muli %x, %y overflow<nsw> : i8
  %r = arith.divsi %k, %y : i8
  return %r : i8
}

//--- after.mlir
module {
  func.func @f(%arg0: i8, %arg1: i8) -> i8 {
    return %arg0 : i8
  }
}
