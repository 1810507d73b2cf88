// A NaN that is only moved keeps its bits, in a loop and through a choice too.

// RUN: isomer verify %s --function=loop --passes='--one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops'
func.func @loop(%x: tensor<2xf32>, %out: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>,
                       affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%out : tensor<2xi32>) {
  ^bb0(%a: f32, %b: f32, %old: i32):
    %bits = arith.bitcast %a : f32 to i32
    linalg.yield %bits : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// RUN: sed 's/bitcast %%x : f32 to i32 ..chosen/bitcast %%picked : f32 to i32/' %s | isomer check %s - --function=choice | FileCheck %s
// CHECK: @choice is {{proved|tested}}
func.func @choice(%c: i1, %x: f32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addf %x, %x : f32
  %picked = arith.select %c, %x, %sum : f32
  %bits = arith.bitcast %x : f32 to i32 //chosen
  %r = arith.select %c, %bits, %zero : i32
  return %r : i32
}
