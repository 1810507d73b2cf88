// An earlier write is deleted as dead although the later one sits inside
// vector.mask.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%v: vector<4xi32>, %w: vector<4xi32>, %d: tensor<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %k = vector.transfer_write %v, %d[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_write %w, %k[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: tensor<4xi32>, %arg3: vector<4xi1>) -> tensor<4xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.mask %arg3 { vector.transfer_write %arg1, %arg2[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
