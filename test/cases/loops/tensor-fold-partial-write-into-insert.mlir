// The insert is removed although the vector write covers only part of the
// inserted tensor.
// AFTER is from --fold-tensor-subset-ops of MLIR 19.
// Reported in https://github.com/llvm/llvm-project/issues/101708
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%v: vector<2xi32>, %s: tensor<3xi32>, %d: tensor<5xi32>) -> tensor<5xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %s[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<3xi32>
  %r = tensor.insert_slice %w into %d[1] [3] [1] : tensor<3xi32> into tensor<5xi32>
  return %r : tensor<5xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<2xi32>, %arg1: tensor<3xi32>, %arg2: tensor<5xi32>) -> tensor<5xi32> {
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_write %arg0, %arg2[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<5xi32>
    return %0 : tensor<5xi32>
  }
}
