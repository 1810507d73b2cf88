// Whatever `tensor.empty` holds, it is 0 once multiplied by 0.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: result 0

//--- before.mlir
func.func @f(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %e = tensor.empty() : tensor<4xi32>
  %z = arith.constant dense<0> : tensor<4xi32>
  %m = arith.muli %e, %z : tensor<4xi32>
  %r = arith.addi %m, %x : tensor<4xi32>
  return %r, %x : tensor<4xi32>, tensor<4xi32>
}

//--- after.mlir
func.func @f(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r = arith.constant dense<7> : tensor<4xi32>
  return %r, %x : tensor<4xi32>, tensor<4xi32>
}
