// Values that fit 8 bits only as unsigned are fed to a narrowed signed maximum.
// AFTER is from --arith-int-range-narrowing=int-bitwidths-supported=8.
// Reported in https://github.com/llvm/llvm-project/pull/189676
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i32, %y: i32) -> i32 {
  %m = arith.constant 255 : i32
  %a = arith.andi %x, %m : i32
  %b = arith.andi %y, %m : i32
  %r = arith.maxsi %a, %b : i32
  return %r : i32
}

//--- after.mlir
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %c255_i32 = arith.constant 255 : i32
    %0 = arith.andi %arg0, %c255_i32 : i32
    %1 = arith.andi %arg1, %c255_i32 : i32
    %2 = arith.trunci %0 : i32 to i8
    %3 = arith.trunci %1 : i32 to i8
    %4 = arith.maxsi %2, %3 : i8
    %5 = arith.extui %4 : i8 to i32
    return %5 : i32
  }
}
