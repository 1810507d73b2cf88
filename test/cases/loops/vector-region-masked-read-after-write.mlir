// A written vector is forwarded to a read inside vector.mask, so disabled lanes
// lose their padding value.
// Note: takes disabled lanes to get the padding value, as the transfer_read
// documentation says; vector.mask only says they are left unmodified.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%v: vector<4xi32>, %d: tensor<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i32
  %k = vector.transfer_write %v, %d[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_read %k[%c0], %p {in_bounds = [true]} : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<4xi32>, %arg1: tensor<4xi32>, %arg2: vector<4xi1>) -> vector<4xi32> {
    return %arg0 : vector<4xi32>
  }
}
