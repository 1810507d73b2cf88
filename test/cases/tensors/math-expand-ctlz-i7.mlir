// The halving search assumes a power-of-two width and miscounts for i7.
// AFTER is from --math-expand-ops.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i7) -> i7 {
  %r = math.ctlz %x : i7
  return %r : i7
}

//--- after.mlir
module {
  func.func @f(%arg0: i7) -> i7 {
    %c7_i7 = arith.constant 7 : i7
    %c63_i7 = arith.constant 63 : i7
    %c1_i7 = arith.constant 1 : i7
    %c0_i7 = arith.constant 0 : i7
    %c3_i7 = arith.constant 3 : i7
    %c15_i7 = arith.constant 15 : i7
    %0 = arith.cmpi ule, %arg0, %c15_i7 : i7
    %1 = arith.shli %arg0, %c3_i7 : i7
    %2 = arith.select %0, %1, %arg0 : i7
    %3 = arith.select %0, %c3_i7, %c0_i7 : i7
    %4 = arith.cmpi ule, %2, %c63_i7 : i7
    %5 = arith.addi %3, %c1_i7 : i7
    %6 = arith.select %4, %5, %3 : i7
    %7 = arith.cmpi eq, %arg0, %c0_i7 : i7
    %8 = arith.select %7, %c7_i7, %6 : i7
    return %8 : i7
  }
}
