// AFTER sums only the first 256 elements.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: tensor<257xi32>

//--- before.mlir
func.func @f(%a: tensor<?xi32>, %i: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce ins(%a : tensor<?xi32>) outs(%i : tensor<i32>) dimensions = [0]
    (%x: i32, %s: i32) {
      %y = arith.addi %s, %x : i32
      linalg.yield %y : i32
    }
  return %r : tensor<i32>
}

//--- after.mlir
func.func @f(%a: tensor<?xi32>, %i: tensor<i32>) -> tensor<i32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %m = affine.min affine_map<()[s0] -> (s0, 256)>()[%n]
  %lo = tensor.extract_slice %a[0] [%m] [1] : tensor<?xi32> to tensor<?xi32>
  %r = linalg.reduce ins(%lo : tensor<?xi32>) outs(%i : tensor<i32>) dimensions = [0]
    (%x: i32, %s: i32) {
      %y = arith.addi %s, %x : i32
      linalg.yield %y : i32
    }
  return %r : tensor<i32>
}
