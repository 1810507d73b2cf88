// The math dialect, on values worked out from its documentation.

// RUN: isomer run %s --function=rounding | FileCheck %s --match-full-lines --check-prefix=ROUNDING
func.func @rounding() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<4xi1>, tensor<4xi1>) {
  %x = arith.constant dense<[2.5, -0.5, 1.75]> : tensor<3xf32>
  %0 = math.round %x : tensor<3xf32>
  // ROUNDING: dense<[3.0, -1.0, 2.0]> : tensor<3xf32>
  %1 = math.roundeven %x : tensor<3xf32>
  // ROUNDING-NEXT: dense<[2.0, -0.0, 2.0]> : tensor<3xf32>
  %2 = math.trunc %x : tensor<3xf32>
  // ROUNDING-NEXT: dense<[2.0, -0.0, 1.0]> : tensor<3xf32>
  %3 = math.floor %x : tensor<3xf32>
  // ROUNDING-NEXT: dense<[2.0, -1.0, 1.0]> : tensor<3xf32>
  %4 = math.ceil %x : tensor<3xf32>
  // ROUNDING-NEXT: dense<[3.0, -0.0, 2.0]> : tensor<3xf32>
  %y = arith.constant dense<[0.0, 1.0e-40, 0x7F800000, 1.0]> : tensor<4xf32>
  %5 = math.isnormal %y : tensor<4xf32>
  // ROUNDING-NEXT: dense<[false, false, false, true]> : tensor<4xi1>
  %6 = math.isfinite %y : tensor<4xf32>
  // ROUNDING-NEXT: dense<[true, true, false, true]> : tensor<4xi1>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<4xi1>, tensor<4xi1>
}

// RUN: isomer run %s --function=functions | FileCheck %s --match-full-lines --check-prefix=FUNCTIONS
func.func @functions() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %half = arith.constant 0.5 : f32
  %m8 = arith.constant -8.0 : f32
  %four = arith.constant 4.0 : f32
  %m3 = arith.constant -3 : i32
  %0 = math.exp %one : f32
  // FUNCTIONS: 2.7182817 : f32
  %1 = math.expm1 %one : f32
  // FUNCTIONS-NEXT: 1.7182819 : f32
  %2 = math.exp2 %m8 : f32
  // FUNCTIONS-NEXT: 0.00390625 : f32
  %3 = math.log1p %one : f32
  // FUNCTIONS-NEXT: 0.6931472 : f32
  %4 = math.log2 %four : f32
  // FUNCTIONS-NEXT: 2.0 : f32
  %5 = math.atan %one : f32
  // FUNCTIONS-NEXT: 0.7853982 : f32
  %6 = math.atan2 %m8, %m8 : f32
  // FUNCTIONS-NEXT: -2.3561945 : f32
  %7 = math.asin %half : f32
  // FUNCTIONS-NEXT: 0.5235988 : f32
  %8 = math.acos %half : f32
  // FUNCTIONS-NEXT: 1.0471976 : f32
  %9 = math.cbrt %m8 : f32
  // FUNCTIONS-NEXT: -2.0 : f32
  %10 = math.rsqrt %four : f32
  // FUNCTIONS-NEXT: 0.5 : f32
  %11 = math.powf %m8, %four : f32
  // FUNCTIONS-NEXT: 4096.0 : f32
  %12 = math.fpowi %m8, %m3 : f32, i32
  // FUNCTIONS-NEXT: -0.001953125 : f32
  %13 = math.fma %half, %m8, %one : f32
  // FUNCTIONS-NEXT: -3.0 : f32
  %14 = math.copysign %four, %m8 : f32
  // FUNCTIONS-NEXT: -4.0 : f32
  %15 = math.clampf %four to [%half, %one] : f32
  // FUNCTIONS-NEXT: 1.0 : f32
  %sin, %cos = math.sincos %one : f32
  // FUNCTIONS-NEXT: 0.84147096 : f32
  // FUNCTIONS-NEXT: 0.5403023 : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %sin, %cos : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// RUN: isomer run %s --function=integers | FileCheck %s --match-full-lines --check-prefix=INTEGERS
func.func @integers() -> (tensor<4xi7>, tensor<4xi7>, tensor<4xi7>, tensor<4xi7>, tensor<4xi7>) {
  %x = arith.constant dense<[0, 12, -64, -1]> : tensor<4xi7>
  %n = arith.constant dense<[0, 1, -1, -3]> : tensor<4xi7>
  %0 = math.ctlz %x : tensor<4xi7>
  // INTEGERS: dense<[7, 3, 0, 0]> : tensor<4xi7>
  %1 = math.cttz %x : tensor<4xi7>
  // INTEGERS-NEXT: dense<[7, 2, 6, 0]> : tensor<4xi7>
  %2 = math.ctpop %x : tensor<4xi7>
  // INTEGERS-NEXT: dense<[0, 2, 1, 7]> : tensor<4xi7>
  %3 = math.absi %x : tensor<4xi7>
  // INTEGERS-NEXT: dense<[0, 12, -64, 1]> : tensor<4xi7>
  %4 = math.ipowi %x, %n : tensor<4xi7>
  // INTEGERS-NEXT: dense<[1, 12, 0, -1]> : tensor<4xi7>
  return %0, %1, %2, %3, %4 : tensor<4xi7>, tensor<4xi7>, tensor<4xi7>, tensor<4xi7>, tensor<4xi7>
}
