// An i1 body that accumulates with addi (xor) becomes a matmul that accumulates
// with or.
// AFTER is from --linalg-specialize-generic-ops.
// Reported in https://github.com/llvm/llvm-project/issues/198235
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: tensor<1x2xi1>, %b: tensor<2x1xi1>, %c: tensor<1x1xi1>) -> tensor<1x1xi1> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x2xi1>, tensor<2x1xi1>) outs(%c : tensor<1x1xi1>) {
  ^bb0(%x: i1, %y: i1, %s: i1):
    %p = arith.muli %x, %y : i1
    %t = arith.addi %s, %p : i1
    linalg.yield %t : i1
  } -> tensor<1x1xi1>
  return %r : tensor<1x1xi1>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<1x2xi1>, %arg1: tensor<2x1xi1>, %arg2: tensor<1x1xi1>) -> tensor<1x1xi1> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x2xi1>, tensor<2x1xi1>) outs(%arg2 : tensor<1x1xi1>) -> tensor<1x1xi1>
    return %0 : tensor<1x1xi1>
  }
}
