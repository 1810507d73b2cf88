// A zero shift makes the rounding term shift by -1, and that poison reaches the
// result through andi.
// AFTER is from --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'.
// Reported in https://github.com/llvm/llvm-project/issues/154259
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<2xi32>, %n: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.arithmetic_right_shift %x, %n {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- after.mlir
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = tensor.empty() : tensor<2xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<2xi32>, tensor<2xi32>) outs(%0 : tensor<2xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %2 = arith.shrsi %in, %in_0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c0_i32 = arith.constant 0 : i32
      %true = arith.constant true
      %3 = arith.cmpi sgt, %in_0, %c0_i32 : i32
      %4 = arith.subi %in_0, %c1_i32 : i32
      %5 = arith.shrsi %in, %4 : i32
      %6 = arith.trunci %5 : i32 to i1
      %7 = arith.andi %6, %true : i1
      %8 = arith.andi %3, %7 : i1
      %9 = arith.extui %8 : i1 to i32
      %10 = arith.addi %2, %9 : i32
      linalg.yield %10 : i32
    } -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}
