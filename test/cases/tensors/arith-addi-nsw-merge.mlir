// Two nsw additions merge into one whose constant has wrapped, yet nsw is kept.
// AFTER is from --canonicalize.
// Reported in https://github.com/llvm/llvm-project/issues/140328
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i8) -> i8 {
  %a = arith.constant 90 : i8
  %b = arith.constant 80 : i8
  %s = arith.addi %x, %a overflow<nsw> : i8
  %r = arith.addi %s, %b overflow<nsw> : i8
  return %r : i8
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i8 {
    %c-86_i8 = arith.constant -86 : i8
    %0 = arith.addi %arg0, %c-86_i8 overflow<nsw> : i8
    return %0 : i8
  }
}
