// A divisor that has one value but is no constant must not be read as 0.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: result 0

//--- before.mlir
func.func @f(%t: tensor<?xi8>, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %lo = affine.max affine_map<()[s0] -> (s0, 9)>()[%k]
  %w = affine.min affine_map<()[s0] -> (s0, 16)>()[%lo]
  %s = affine.apply affine_map<()[s0] -> (s0 ceildiv 8)>()[%w]
  %r = affine.min affine_map<()[s0, s1] -> (s0 floordiv s1, 4)>()[%n, %s]
  return %r : index
}

//--- after.mlir
func.func @f(%t: tensor<?xi8>, %k: index) -> index {
  %r = arith.constant 4 : index
  return %r : index
}
