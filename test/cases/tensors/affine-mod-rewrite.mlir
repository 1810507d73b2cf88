// s mod 8 equals s - 8 * (s floordiv 8), also for negative s.
// Note: takes index arithmetic to wrap or to be unbounded.
// AFTER is from --canonicalize.
// Reported in https://github.com/llvm/llvm-project/issues/85726
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%n: index) -> index {
  %r = affine.apply affine_map<()[s] -> ((s mod 8) * 3)>()[%n]
  return %r : index
}

//--- after.mlir
#map = affine_map<()[s0] -> (s0 * 3 - (s0 floordiv 8) * 24)>
module {
  func.func @f(%arg0: index) -> index {
    %0 = affine.apply #map()[%arg0]
    return %0 : index
  }
}
