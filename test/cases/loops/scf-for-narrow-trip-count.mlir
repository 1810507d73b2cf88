// The span of an i8 loop overflows in the trip-count computation, so a
// two-iteration loop is deleted.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%init: i8) -> i8 {
  %klo = arith.constant -100 : i8
  %khi = arith.constant 100 : i8
  %kst = arith.constant 110 : i8
  %r = scf.for %i = %klo to %khi step %kst iter_args(%s = %init) -> (i8) : i8 {
    %t = arith.addi %s, %i : i8
    scf.yield %t : i8
  }
  return %r : i8
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i8 {
    return %arg0 : i8
  }
}
