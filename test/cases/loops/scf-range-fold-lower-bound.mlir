// The factor is folded into the upper bound and step but not the lower bound.
// AFTER is from --scf-for-loop-range-folding of MLIR 19.
// Reported in https://github.com/llvm/llvm-project/issues/83482
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%init: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c2 to %c4 step %c1 iter_args(%s = %init) -> (index) {
    %j = arith.muli %i, %c5 : index
    %t = arith.addi %s, %j : index
    scf.yield %t : index
  }
  return %r : index
}

//--- after.mlir
module {
  func.func @f(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %0 = arith.muli %c4, %c5 : index
    %1 = arith.muli %c1, %c5 : index
    %2 = scf.for %arg1 = %c2 to %0 step %1 iter_args(%arg2 = %arg0) -> (index) {
      %3 = arith.addi %arg2, %arg1 : index
      scf.yield %3 : index
    }
    return %2 : index
  }
}
