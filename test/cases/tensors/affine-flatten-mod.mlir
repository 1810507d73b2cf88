// The flattener overwrites a coefficient when the modulo reuses an existing
// quotient.
// AFTER is from --affine-simplify-structures.
// Reported in https://github.com/llvm/llvm-project/issues/114654
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%n: index) -> index {
  %r = affine.apply affine_map<(d) -> (((d - (d + 3)) floordiv 5) mod 5)>(%n)
  return %r : index
}

//--- after.mlir
module {
  func.func @f(%arg0: index) -> index {
    %c5 = arith.constant 5 : index
    return %c5 : index
  }
}
