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

// RUN: isomer run %s --function=untouched --input='dense<0x7F800001> : tensor<4xf32>' | grep '2139095041 : i32'
func.func @untouched(%arg0: memref<4xf32>) -> i32 {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1_i8 = arith.constant 1 : i8
  %c4_i8 = arith.constant 4 : i8
  %c0_i8 = arith.constant 0 : i8
  %0:2 = scf.while (%arg1 = %c0_i8) : (i8) -> (i8, i8) {
    %3 = arith.cmpi slt, %arg1, %c4_i8 : i8
    scf.if %3 {
      %5 = ub.poison : f32
      memref.store %5, %arg0[%c3] : memref<4xf32>
    }
    scf.condition(%3) %arg1, %arg1 : i8, i8
  } do {
  ^bb0(%arg1: i8, %arg2: i8):
    %3 = arith.addi %arg2, %c1_i8 : i8
    scf.yield %3 : i8
  }
  %1 = memref.load %arg0[%c0] : memref<4xf32>
  %2 = arith.bitcast %1 : f32 to i32
  return %2 : i32
}

// RUN: isomer run %s --function=power --input='0x7FF0000000000001 : f64' | grep '1.0 : f64'
func.func @power(%x: f64) -> f64 {
  %zero = arith.constant 0 : i32
  %r = math.fpowi %x, %zero : f64, i32
  return %r : f64
}
