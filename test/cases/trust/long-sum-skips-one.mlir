// A split sum skips one of 16,384 elements.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: result 0

//--- before.mlir
func.func @f(%a: tensor<16384xf32>, %i: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce ins(%a : tensor<16384xf32>) outs(%i : tensor<f32>) dimensions = [0]
    (%x: f32, %s: f32) {
      %y = arith.addf %s, %x : f32
      linalg.yield %y : f32
    }
  return %r : tensor<f32>
}

//--- after.mlir
func.func @f(%a: tensor<16384xf32>, %i: tensor<f32>) -> tensor<f32> {
  %lo = tensor.extract_slice %a[0] [8191] [1] : tensor<16384xf32> to tensor<8191xf32>
  %hi = tensor.extract_slice %a[8192] [8192] [1] : tensor<16384xf32> to tensor<8192xf32>
  %p = linalg.reduce ins(%lo : tensor<8191xf32>) outs(%i : tensor<f32>) dimensions = [0]
    (%x: f32, %s: f32) {
      %y = arith.addf %s, %x : f32
      linalg.yield %y : f32
    }
  %r = linalg.reduce ins(%hi : tensor<8192xf32>) outs(%p : tensor<f32>) dimensions = [0]
    (%x: f32, %s: f32) {
      %y = arith.addf %s, %x : f32
      linalg.yield %y : f32
    }
  return %r : tensor<f32>
}
