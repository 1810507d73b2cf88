// When a pad is folded into an insert over a fill, the low padding is added to
// the offset without multiplying by the stride.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: tensor<2xi32>) -> tensor<6xi32> {
  %z = arith.constant 0 : i32
  %e = tensor.empty() : tensor<6xi32>
  %fl = linalg.fill ins(%z : i32) outs(%e : tensor<6xi32>) -> tensor<6xi32>
  %k = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : i32
  } : tensor<2xi32> to tensor<3xi32>
  %r = tensor.insert_slice %k into %fl[0] [3] [2] : tensor<3xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<2xi32>) -> tensor<6xi32> {
    %c0_i32 = arith.constant 0 : i32
    %0 = tensor.empty() : tensor<6xi32>
    %1 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<6xi32>) -> tensor<6xi32>
    %inserted_slice = tensor.insert_slice %arg0 into %1[1] [2] [2] : tensor<2xi32> into tensor<6xi32>
    return %inserted_slice : tensor<6xi32>
  }
}
