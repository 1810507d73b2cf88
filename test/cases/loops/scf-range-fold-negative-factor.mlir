// A factor of unknown sign is folded into the bounds and step.
// Note: the target loop has a negative step; the value shown is what the
// lowering produced.
// AFTER is from --scf-for-loop-range-folding.
// Reported in https://github.com/llvm/llvm-project/pull/188995
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%init: index, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%s = %init) -> (index) {
    %j = arith.muli %i, %m : index
    %t = arith.addi %s, %j : index
    scf.yield %t : index
  }
  return %r : index
}

//--- after.mlir
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %c0, %arg1 : index
    %1 = arith.muli %c4, %arg1 : index
    %2 = arith.muli %c1, %arg1 : index
    %3 = scf.for %arg2 = %0 to %1 step %2 iter_args(%arg3 = %arg0) -> (index) {
      %4 = arith.addi %arg3, %arg2 : index
      scf.yield %4 : index
    }
    return %3 : index
  }
}
