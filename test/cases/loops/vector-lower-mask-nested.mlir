// The outer mask replaces the mask operand of the write instead of being
// combined with it.
// Note: takes both masks to apply; the verifier accepts the nesting.
// AFTER is from --lower-vector-mask.
// Reported in https://github.com/llvm/llvm-project/issues/225244
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%v: vector<4xi32>, %d: tensor<4xi32>, %m: vector<4xi1>, %n: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_write %v, %d[%c0], %n {in_bounds = [true]} : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<4xi32>, %arg1: tensor<4xi32>, %arg2: vector<4xi1>, %arg3: vector<4xi1>) -> tensor<4xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0], %arg2 {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
