// The arith dialect, on values worked out from its documentation.

// RUN: isomer run %s --function=division | FileCheck %s --match-full-lines --check-prefix=DIVISION
func.func @division() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi1>, tensor<4xi1>) {
  %x = arith.constant dense<[7, -7, 7, -7]> : tensor<4xi8>
  %y = arith.constant dense<[2, 2, -2, -2]> : tensor<4xi8>
  %0 = arith.divsi %x, %y : tensor<4xi8>
  // DIVISION: dense<[3, -3, -3, 3]> : tensor<4xi8>
  %1 = arith.ceildivsi %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[4, -3, -3, 4]> : tensor<4xi8>
  %2 = arith.floordivsi %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[3, -4, -4, 3]> : tensor<4xi8>
  %3 = arith.remsi %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[1, -1, 1, -1]> : tensor<4xi8>
  %4 = arith.divui %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[3, 124, 0, 0]> : tensor<4xi8>
  %5 = arith.ceildivui %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[4, 125, 1, 1]> : tensor<4xi8>
  %6 = arith.remui %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[1, 1, 7, -7]> : tensor<4xi8>
  %7 = arith.maxsi %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[7, 2, 7, -2]> : tensor<4xi8>
  %8 = arith.minsi %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[2, -7, -2, -7]> : tensor<4xi8>
  %9 = arith.maxui %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[7, -7, -2, -2]> : tensor<4xi8>
  %10 = arith.minui %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[2, 2, 7, -7]> : tensor<4xi8>
  %11 = arith.cmpi ule, %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[false, false, true, true]> : tensor<4xi1>
  %12 = arith.cmpi sge, %x, %y : tensor<4xi8>
  // DIVISION-NEXT: dense<[true, false, true, false]> : tensor<4xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi1>, tensor<4xi1>
}

// RUN: exits 3 isomer run %s --function=quotient_overflows 2>&1 | FileCheck %s --check-prefix=QUOTIENT-OVERFLOWS
// QUOTIENT-OVERFLOWS: undefined on this input: the quotient overflows
func.func @quotient_overflows() {
  %m128 = arith.constant -128 : i8
  %m1 = arith.constant -1 : i8
  %q = arith.floordivsi %m128, %m1 : i8
  return
}

// RUN: isomer run %s --function=flags | FileCheck %s --match-full-lines --check-prefix=FLAGS
func.func @flags() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i3, i3, i8, i1, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %c8 = arith.constant 8 : i8
  %c100 = arith.constant 100 : i8
  %m1 = arith.constant -1 : i8
  %m128 = arith.constant -128 : i8
  %0 = arith.addi %c100, %c100 overflow<nuw> : i8
  // FLAGS: -56 : i8
  %1 = arith.addi %c100, %c100 overflow<nsw> : i8
  // FLAGS-NEXT: #ub.poison
  %2 = arith.subi %c1, %c2 overflow<nuw> : i8
  // FLAGS-NEXT: #ub.poison
  %3 = arith.subi %m1, %m128 overflow<nsw> : i8
  // FLAGS-NEXT: 127 : i8
  %4 = arith.muli %m1, %m128 overflow<nsw> : i8
  // FLAGS-NEXT: #ub.poison
  %5 = arith.muli %c2, %c100 overflow<nuw> : i8
  // FLAGS-NEXT: -56 : i8
  %6 = arith.shli %m1, %c2 overflow<nsw> : i8
  // FLAGS-NEXT: -4 : i8
  %7 = arith.shli %m1, %c2 overflow<nuw> : i8
  // FLAGS-NEXT: #ub.poison
  %8 = arith.shli %c1, %c8 : i8
  // FLAGS-NEXT: #ub.poison
  %9 = arith.shrsi %m128, %c2 exact : i8
  // FLAGS-NEXT: -32 : i8
  %10 = arith.shrui %m128, %c2 : i8
  // FLAGS-NEXT: 32 : i8
  %11 = arith.shrui %c1, %c1 exact : i8
  // FLAGS-NEXT: #ub.poison
  %12 = arith.divsi %c100, %c8 exact : i8
  // FLAGS-NEXT: #ub.poison
  %13 = arith.trunci %m1 overflow<nsw> : i8 to i3
  // FLAGS-NEXT: -1 : i3
  %14 = arith.trunci %m1 overflow<nuw> : i8 to i3
  // FLAGS-NEXT: #ub.poison
  %15 = arith.remsi %m128, %m1 : i8
  // FLAGS-NEXT: 0 : i8
  %sum, %carry = arith.addui_extended %m1, %c2 : i8, i1
  // FLAGS-NEXT: true
  %low, %high = arith.mulsi_extended %m128, %c100 : i8
  // FLAGS-NEXT: -50 : i8
  %ulow, %uhigh = arith.mului_extended %m128, %c100 : i8
  // FLAGS-NEXT: 50 : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %carry, %high, %uhigh : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i3, i3, i8, i1, i8, i8
}

// RUN: isomer run %s --function=floats | FileCheck %s --match-full-lines --check-prefix=FLOATS
func.func @floats() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, f64, f64) {
  %x = arith.constant dense<[0.0, 0x7FC00000, -5.5]> : tensor<3xf32>
  %y = arith.constant dense<[-0.0, 1.0, 2.0]> : tensor<3xf32>
  %0 = arith.minimumf %x, %y : tensor<3xf32>
  // FLOATS: dense<[-0.0, 0x7FC00000, -5.5]> : tensor<3xf32>    // -0.0, nan, -5.5
  %1 = arith.maxnumf %x, %y : tensor<3xf32>
  // FLOATS-NEXT: dense<[0.0, 1.0, 2.0]> : tensor<3xf32>
  %2 = arith.cmpf one, %x, %y : tensor<3xf32>
  // FLOATS-NEXT: dense<[false, false, true]> : tensor<3xi1>
  %3 = arith.cmpf uge, %x, %y : tensor<3xf32>
  // FLOATS-NEXT: dense<[true, true, false]> : tensor<3xi1>
  %4 = arith.cmpf ord, %x, %y : tensor<3xf32>
  // FLOATS-NEXT: dense<[true, false, true]> : tensor<3xi1>
  %a = arith.constant -5.5 : f64
  %b = arith.constant 2.0 : f64
  %5 = arith.remf %a, %b : f64
  // FLOATS-NEXT: -1.5 : f64
  %6 = arith.divf %a, %b : f64
  // FLOATS-NEXT: -2.75 : f64
  return %0, %1, %2, %3, %4, %5, %6 : tensor<3xf32>, tensor<3xf32>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, f64, f64
}

// RUN: isomer run %s --function=casts | FileCheck %s --match-full-lines --check-prefix=CASTS
func.func @casts() -> (f16, f16, bf16, i16, i8, f16, f16, index, i100, i100, i16, f32, f16, ui8) {
  %tie = arith.constant 2049.0 : f32
  %big = arith.constant 300.75 : f32
  %four = arith.constant 4.0 : f32
  %half = arith.constant 1.5 : f16
  %byte = arith.constant -2 : i8
  %wide = arith.constant 18446744073709551616 : i100
  %0 = arith.truncf %tie : f32 to f16
  // CASTS: 2048.0 : f16
  %1 = arith.truncf %tie upward : f32 to f16
  // CASTS-NEXT: 2050.0 : f16
  %2 = arith.truncf %big : f32 to bf16
  // CASTS-NEXT: 300.0 : bf16
  %3 = arith.fptosi %big : f32 to i16
  // CASTS-NEXT: 300 : i16
  %4 = arith.fptoui %big : f32 to i8
  // CASTS-NEXT: #ub.poison
  %5 = arith.uitofp %byte : i8 to f16
  // CASTS-NEXT: 254.0 : f16
  %6 = arith.sitofp %byte : i8 to f16
  // CASTS-NEXT: -2.0 : f16
  %7 = arith.index_castui %byte : i8 to index
  // CASTS-NEXT: 254 : index
  %8 = arith.extsi %byte : i8 to i100
  // CASTS-NEXT: -2 : i100
  %9 = arith.addi %wide, %wide : i100
  // CASTS-NEXT: 36893488147419103232 : i100
  %10 = arith.bitcast %half : f16 to i16
  // CASTS-NEXT: 15872 : i16
  %11 = arith.scaling_extf %half, %four : f16, f32 to f32
  // CASTS-NEXT: 6.0 : f32
  %12 = arith.scaling_truncf %big, %four : f32, f32 to f16
  // CASTS-NEXT: 75.1875 : f16
  %13 = builtin.unrealized_conversion_cast %byte : i8 to ui8
  // CASTS-NEXT: 254 : ui8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13 : f16, f16, bf16, i16, i8, f16, f16, index, i100, i100, i16, f32, f16, ui8
}
