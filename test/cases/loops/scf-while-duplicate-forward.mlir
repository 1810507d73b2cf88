// When one scf.if result is forwarded twice, the second copy gets the else
// value on the taken path.
// AFTER is from --canonicalize.
// Reported in https://github.com/llvm/llvm-project/issues/219456
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i32) -> i32 {
  %lim = arith.constant 10 : i32
  %inc = arith.constant 4 : i32
  %far = arith.constant 77 : i32
  %w:3 = scf.while (%s = %x) : (i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %s, %lim : i32
    %n = scf.if %go -> i32 {
      %t = arith.addi %s, %inc : i32
      scf.yield %t : i32
    } else {
      scf.yield %far : i32
    }
    scf.condition(%go) %s, %n, %n : i32, i32, i32
  } do {
  ^bb0(%a: i32, %b: i32, %c: i32):
    scf.yield %c : i32
  }
  return %w#0 : i32
}

//--- after.mlir
module {
  func.func @f(%arg0: i32) -> i32 {
    %c10_i32 = arith.constant 10 : i32
    %c77_i32 = arith.constant 77 : i32
    %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg1, %c10_i32 : i32
      scf.condition(%1) %arg1 : i32
    } do {
    ^bb0(%arg1: i32):
      scf.yield %c77_i32 : i32
    }
    return %0 : i32
  }
}
