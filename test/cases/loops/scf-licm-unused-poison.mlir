// The hoisted shift may be poison, but it is unused when the loop is empty.
// AFTER is from --loop-invariant-code-motion.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%init: index, %d: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %init) -> (index) {
    %j = arith.shli %c9, %d : index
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
    %0 = arith.shli %c9, %arg1 : index
    %1 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (index) {
      %2 = arith.addi %arg4, %0 : index
      scf.yield %2 : index
    }
    return %1 : index
  }
}
