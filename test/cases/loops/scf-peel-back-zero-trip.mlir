// The peeled remainder runs even when the loop is empty.
// AFTER is from --scf-for-loop-peeling.
// Reported in https://github.com/llvm/llvm-project/issues/223232
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%init: index, %n: index) -> index {
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %r = scf.for %i = %c7 to %n step %c4 iter_args(%s = %init) -> (index) {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  return %r : index
}

//--- after.mlir
#map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %c4 = arith.constant 4 : index
    %c7 = arith.constant 7 : index
    %0 = affine.apply #map()[%c7, %arg1, %c4]
    %1 = scf.for %arg2 = %c7 to %0 step %c4 iter_args(%arg3 = %arg0) -> (index) {
      %3 = arith.addi %arg3, %arg2 : index
      scf.yield %3 : index
    }
    %2 = scf.for %arg2 = %0 to %arg1 step %c4 iter_args(%arg3 = %1) -> (index) {
      %3 = arith.addi %arg3, %arg2 : index
      scf.yield %3 : index
    }
    return %2 : index
  }
}
