// The merged addition wraps, but its nuw flag is dropped, so the target only
// has less poison.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 7 : i8
  %s = arith.addi %x, %a overflow<nuw> : i8
  %r = arith.subi %s, %b overflow<nuw> : i8
  return %r : i8
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i8 {
    %c-4_i8 = arith.constant -4 : i8
    %0 = arith.addi %arg0, %c-4_i8 : i8
    return %0 : i8
  }
}
