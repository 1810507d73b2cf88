// The lowered sigmoid rounds differently from TOSA's, and an enclosure of all the
// layers would allow anything. Stage by stage, each is within its bound.
//
// RUN: isomer verify %s %lower --function=deep | FileCheck %s
// CHECK: @deep is tested on

// A wrong layer must not hide in the width of the enclosure.
//
// RUN: sed 's/tosa.sigmoid %%s/tosa.tanh %%s/' %s > %t
// RUN: exits 1 isomer check %s %t --function=deep | FileCheck %s --check-prefix=WRONG
// WRONG: @deep is different

func.func @layer(%x: tensor<1x64x64xf32>, %w: tensor<1x64x64xf32>) -> tensor<1x64x64xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %x, %w, %z, %z : (tensor<1x64x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x64x64xf32>
  %s = tosa.sub %p, %x : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %y = tosa.sigmoid %s : (tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %r = tosa.matmul %y, %w, %z, %z : (tensor<1x64x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x64x64xf32>
  return %r : tensor<1x64x64xf32>
}

func.func @deep(%x0: tensor<1x64x64xf32>, %w: tensor<1x64x64xf32>) -> tensor<1x64x64xf32> {
  %x1 = call @layer(%x0, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x2 = call @layer(%x1, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x3 = call @layer(%x2, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x4 = call @layer(%x3, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x5 = call @layer(%x4, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x6 = call @layer(%x5, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x7 = call @layer(%x6, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  %x8 = call @layer(%x7, %w) : (tensor<1x64x64xf32>, tensor<1x64x64xf32>) -> tensor<1x64x64xf32>
  return %x8 : tensor<1x64x64xf32>
}
