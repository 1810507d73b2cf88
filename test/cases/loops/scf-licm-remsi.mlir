// A remainder is hoisted out of an empty loop and divides by zero.
// AFTER is from --loop-invariant-code-motion.
// Reported in https://github.com/llvm/llvm-project/pull/188263
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%init: index, %d: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %init) -> (index) {
    %j = arith.remsi %c9, %d : index
    %t = arith.addi %s, %j : index
    scf.yield %t : index
  }
  return %r : index
}

//--- after.mlir
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c9 = arith.constant 9 : index
    %0 = arith.remsi %c9, %arg1 : index
    %1 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (index) {
      %2 = arith.addi %arg4, %0 : index
      scf.yield %2 : index
    }
    return %1 : index
  }
}
