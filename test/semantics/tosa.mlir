// TOSA, on values worked out from version 1.0.2 of its specification.

// RUN: isomer run %s --function=elementwise | FileCheck %s --match-full-lines --check-prefix=ELEMENTWISE
func.func @elementwise() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi32>, tensor<2xi32>, tensor<4xi8>, tensor<4xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xui8>) {
  %x = arith.constant dense<[-128, -7, 5, 100]> : tensor<4xi8>
  %z = arith.constant dense<0> : tensor<1xi8>
  %one = arith.constant dense<1> : tensor<1xi8>
  %u = arith.constant dense<[200, 3]> : tensor<2xui8>
  %n = arith.constant dense<[41, -7]> : tensor<2xi32>
  %three = arith.constant dense<3> : tensor<1xi32>
  %two = arith.constant dense<2> : tensor<1xi8>
  %0 = tosa.negate %x, %z, %z : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  // ELEMENTWISE: dense<[127, 7, -5, -100]> : tensor<4xi8>
  %1 = tosa.negate %x, %one, %one : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  // ELEMENTWISE-NEXT: dense<[127, 9, -3, -98]> : tensor<4xi8>
  %2 = tosa.mul %x, %x, %z : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  // ELEMENTWISE-NEXT: dense<[16384, 49, 25, 10000]> : tensor<4xi32>
  %3 = tosa.mul %n, %three, %two : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  // ELEMENTWISE-NEXT: dense<[31, -5]> : tensor<2xi32>
  %4 = tosa.arithmetic_right_shift %x, %one {round = true} : (tensor<4xi8>, tensor<1xi8>) -> tensor<4xi8>
  // ELEMENTWISE-NEXT: dense<[-64, -3, 3, 50]> : tensor<4xi8>
  %5 = tosa.logical_right_shift %x, %one : (tensor<4xi8>, tensor<1xi8>) -> tensor<4xi8>
  // ELEMENTWISE-NEXT: dense<[64, 124, 2, 50]> : tensor<4xi8>
  %6 = tosa.intdiv %n, %three : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  // ELEMENTWISE-NEXT: dense<[13, -2]> : tensor<2xi32>
  %7 = tosa.clz %n : (tensor<2xi32>) -> tensor<2xi32>
  // ELEMENTWISE-NEXT: dense<[26, 0]> : tensor<2xi32>
  %8 = tosa.clamp %u {min_val = 10 : ui8, max_val = 150 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  // ELEMENTWISE-NEXT: dense<[150, 10]> : tensor<2xui8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<4xi8>, tensor<4xi8>, tensor<4xi32>, tensor<2xi32>, tensor<4xi8>, tensor<4xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xui8>
}

// RUN: exits 3 isomer run %s --function=add_overflows 2>&1 | FileCheck %s --check-prefix=ADD-OVERFLOWS
// ADD-OVERFLOWS: undefined on this input: an integer overflows
func.func @add_overflows() {
  %x = arith.constant dense<2147483647> : tensor<1xi32>
  %r = tosa.add %x, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return
}

// RUN: exits 3 isomer run %s --function=partial_sum_overflows 2>&1 | FileCheck %s --check-prefix=PARTIAL-SUM-OVERFLOWS
// PARTIAL-SUM-OVERFLOWS: undefined on this input: an integer overflows
func.func @partial_sum_overflows() {
  %x = arith.constant dense<[2147483647, 1, -5]> : tensor<3xi32>
  %r = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  return
}

// RUN: isomer run %s --function=casts | FileCheck %s --match-full-lines --check-prefix=CASTS
func.func @casts() -> (tensor<4xi8>, tensor<4xui8>, tensor<2xf32>, tensor<1xi32>, tensor<2xi1>, tensor<2xi8>) {
  %f = arith.constant dense<[2.5, -3.5, 1.0e9, 0xFF800000]> : tensor<4xf32>
  %b = arith.constant dense<[true, false]> : tensor<2xi1>
  %u = arith.constant dense<200> : tensor<1xui8>
  %i = arith.constant dense<[256, 0]> : tensor<2xi32>
  %0 = tosa.cast %f : (tensor<4xf32>) -> tensor<4xi8>
  // CASTS: dense<[2, -4, 127, -128]> : tensor<4xi8>
  %1 = tosa.cast %f : (tensor<4xf32>) -> tensor<4xui8>
  // CASTS-NEXT: dense<[2, 0, 255, 0]> : tensor<4xui8>
  %2 = tosa.cast %b : (tensor<2xi1>) -> tensor<2xf32>
  // CASTS-NEXT: dense<[1.0, 0.0]> : tensor<2xf32>
  %3 = tosa.cast %u : (tensor<1xui8>) -> tensor<1xi32>
  // CASTS-NEXT: dense<200> : tensor<1xi32>
  %4 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xi1>
  // CASTS-NEXT: dense<[true, false]> : tensor<2xi1>
  %5 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xi8>
  // CASTS-NEXT: dense<0> : tensor<2xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi8>, tensor<4xui8>, tensor<2xf32>, tensor<1xi32>, tensor<2xi1>, tensor<2xi8>
}

// RUN: isomer run %s --function=nan_modes | FileCheck %s --match-full-lines --check-prefix=NAN-MODES
func.func @nan_modes() -> (tensor<3xf32>, tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<1xf32>) {
  %x = arith.constant dense<[0x7FC00000, 0xFF800000, 0x7FC00000]> : tensor<3xf32>
  %y = arith.constant dense<[1.0, 7.0, 7.0]> : tensor<3xf32>
  %0 = tosa.maximum %x, %y {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  // NAN-MODES: dense<[1.0, 7.0, 7.0]> : tensor<3xf32>
  %1 = tosa.clamp %x {min_val = 2.0 : f32, max_val = 3.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  // NAN-MODES-NEXT: dense<2.0> : tensor<3xf32>
  %2 = tosa.argmax %x {axis = 0 : i32} : (tensor<3xf32>) -> tensor<i32>
  // NAN-MODES-NEXT: dense<0> : tensor<i32>
  %3 = tosa.argmax %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<i32>
  // NAN-MODES-NEXT: dense<1> : tensor<i32>
  %4 = tosa.argmax %y {axis = 0 : i32} : (tensor<3xf32>) -> tensor<i32>
  // NAN-MODES-NEXT: dense<1> : tensor<i32>
  %5 = tosa.reduce_min %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<1xf32>
  // NAN-MODES-NEXT: dense<0xFF800000> : tensor<1xf32>    // -inf
  %6 = tosa.reduce_product %y {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>
  // NAN-MODES-NEXT: dense<49.0> : tensor<1xf32>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<3xf32>, tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<1xf32>
}

// RUN: isomer run %s --function=scaling | FileCheck %s --match-full-lines --check-prefix=SCALING
func.func @scaling() -> (tensor<4xi8>, tensor<4xui8>, tensor<4xi8>, tensor<4xi8>, tensor<3xi32>) {
  %x = arith.constant dense<[-128, -7, 5, 100]> : tensor<4xi8>
  %z = arith.constant dense<0> : tensor<1xi8>
  %one = arith.constant dense<1> : tensor<1xi8>
  %m = arith.constant dense<1073741824> : tensor<1xi32>
  %s29 = arith.constant dense<29> : tensor<1xi8>
  %s32 = arith.constant dense<32> : tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s29, %one, %z {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  // SCALING: dense<[-128, -16, 8, 127]> : tensor<4xi8>
  %1 = tosa.rescale %x, %m, %s29, %z, %one {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xui8>
  // SCALING-NEXT: dense<[0, 0, 11, 201]> : tensor<4xui8>
  %2 = tosa.rescale %x, %m, %s32, %z, %z {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  // SCALING-NEXT: dense<[-32, -2, 1, 25]> : tensor<4xi8>
  %3 = tosa.rescale %x, %m, %s32, %z, %z {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  // SCALING-NEXT: dense<[-32, -2, 2, 25]> : tensor<4xi8>
  %table = arith.constant sparse<[[256], [257]], [10, 20]> : tensor<513xi16>
  %at = arith.constant dense<[0, 64, -1]> : tensor<3xi16>
  %4 = tosa.table %at, %table : (tensor<3xi16>, tensor<513xi16>) -> tensor<3xi32>
  // SCALING-NEXT: dense<[1280, 1920, 1270]> : tensor<3xi32>
  return %0, %1, %2, %3, %4 : tensor<4xi8>, tensor<4xui8>, tensor<4xi8>, tensor<4xi8>, tensor<3xi32>
}

// RUN: isomer run %s --function=movement | FileCheck %s --match-full-lines --check-prefix=MOVEMENT
func.func @movement() -> (tensor<3x4xi8>, tensor<1x2xi8>, tensor<3x2xi8>, tensor<2x6xi8>, tensor<2x3xi8>, tensor<2x6xi8>, tensor<2x1x3xi8>, tensor<1x2x2xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %nine = arith.constant dense<9> : tensor<1xi8>
  %pads = tosa.const_shape {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rest = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pairs = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %twice = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %x, %pads, %nine : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x4xi8>
  // MOVEMENT{LITERAL}: dense<[[9, 1, 2, 3], [9, 4, 5, 6], [9, 9, 9, 9]]> : tensor<3x4xi8>
  %1 = tosa.slice %x, %start, %rest : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[5, 6]]> : tensor<1x2xi8>
  %2 = tosa.reshape %x, %pairs : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %3 = tosa.tile %x, %twice : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<2x6xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6]]> : tensor<2x6xi8>
  %4 = tosa.reverse %x {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi8>
  %5 = tosa.concat %x, %x {axis = 1 : i32} : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<2x6xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6]]> : tensor<2x6xi8>
  %cube = arith.constant dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>
  %rows = arith.constant dense<[[2, 0]]> : tensor<1x2xi32>
  %6 = tosa.transpose %cube {perms = array<i32: 2, 0, 1>} : (tensor<1x3x2xi8>) -> tensor<2x1x3xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[[1, 3, 5]], [[2, 4, 6]]]> : tensor<2x1x3xi8>
  %7 = tosa.gather %cube, %rows : (tensor<1x3x2xi8>, tensor<1x2xi32>) -> tensor<1x2x2xi8>
  // MOVEMENT-NEXT{LITERAL}: dense<[[[5, 6], [1, 2]]]> : tensor<1x2x2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<3x4xi8>, tensor<1x2xi8>, tensor<3x2xi8>, tensor<2x6xi8>, tensor<2x3xi8>, tensor<2x6xi8>, tensor<2x1x3xi8>, tensor<1x2x2xi8>
}

// RUN: isomer run %s --function=windows | FileCheck %s --match-full-lines --check-prefix=WINDOWS
func.func @windows() -> (tensor<1x2x2x1xi32>, tensor<1x2x1x2xi32>, tensor<1x2x4x1xi32>, tensor<1x1x2x1xi8>, tensor<1x1x2x1xi8>, tensor<1x2x2xi32>) {
  %x = arith.constant dense<[[[[1], [2], [3]], [[4], [5], [6]]]]> : tensor<1x2x3x1xi8>
  %z = arith.constant dense<0> : tensor<1xi8>
  %one = arith.constant dense<1> : tensor<1xi8>
  %w = arith.constant dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>
  %bias = arith.constant dense<100> : tensor<1xi32>
  %0 = tosa.conv2d %x, %w, %bias, %one, %z {acc_type = i32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>} : (tensor<1x2x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  // WINDOWS{LITERAL}: dense<[[[[100], [121]], [[130], [154]]]]> : tensor<1x2x2x1xi32>
  %d = arith.constant dense<[[[[1, -1]], [[10, 0]]]]> : tensor<1x2x1x2xi8>
  %1 = tosa.depthwise_conv2d %x, %d, %bias, %z, %z {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 2>} : (tensor<1x2x3x1xi8>, tensor<1x2x1x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1x2xi32>
  // WINDOWS-NEXT{LITERAL}: dense<[[[[131, 99]], [[164, 96]]]]> : tensor<1x2x1x2xi32>
  %2 = tosa.transpose_conv2d %x, %w, %bias, %z, %z {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4x1xi32>
  // WINDOWS-NEXT{LITERAL}: dense<[[[[101], [112], [123], [130]], [[104], [145], [156], [160]]]]> : tensor<1x2x4x1xi32>
  %3 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>} : (tensor<1x2x3x1xi8>) -> tensor<1x1x2x1xi8>
  // WINDOWS-NEXT{LITERAL}: dense<[[[[4], [6]]]]> : tensor<1x1x2x1xi8>
  %4 = tosa.avg_pool2d %x, %z, %z {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>} : (tensor<1x2x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x1xi8>
  // WINDOWS-NEXT{LITERAL}: dense<[[[[3], [4]]]]> : tensor<1x1x2x1xi8>
  %a = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi8>
  %5 = tosa.matmul %a, %a, %one, %z : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  // WINDOWS-NEXT{LITERAL}: dense<[[[3, 4], [11, 16]]]> : tensor<1x2x2xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<1x2x2x1xi32>, tensor<1x2x1x2xi32>, tensor<1x2x4x1xi32>, tensor<1x1x2x1xi8>, tensor<1x1x2x1xi8>, tensor<1x2x2xi32>
}
