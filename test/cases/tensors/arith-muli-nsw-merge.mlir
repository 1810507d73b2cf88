// Two nsw multiplications merge into one whose constant has wrapped, yet nsw is
// kept.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i8) -> i8 {
  %a = arith.constant 16 : i8
  %b = arith.constant 8 : i8
  %s = arith.muli %x, %a overflow<nsw> : i8
  %r = arith.muli %s, %b overflow<nsw> : i8
  return %r : i8
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i8 {
    %c-128_i8 = arith.constant -128 : i8
    %0 = arith.muli %arg0, %c-128_i8 overflow<nsw> : i8
    return %0 : i8
  }
}
