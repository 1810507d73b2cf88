// resize, scatter, the Fourier transforms and the ops on shapes.

// RUN: isomer run %s --function=resize | FileCheck %s --match-full-lines --check-prefix=RESIZE
func.func @resize() -> (tensor<1x1x5x1xi8>, tensor<1x1x5x1xi32>, tensor<1x1x5x1xf32>) {
  %x = "tosa.const"() <{values = dense<[[[[8], [-4]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %y = "tosa.const"() <{values = dense<[[[[8.0], [-4.0]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %scale = tosa.const_shape {values = dense<[1, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %zeros, %zeros {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi8>
  // RESIZE{LITERAL}: dense<[[[[8], [8], [-4], [-4], [-4]]]]> : tensor<1x1x5x1xi8>
  %1 = tosa.resize %x, %scale, %zeros, %zeros {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi32>
  // RESIZE-NEXT{LITERAL}: dense<[[[[32], [20], [8], [-4], [-16]]]]> : tensor<1x1x5x1xi32>
  %2 = tosa.resize %y, %scale, %zeros, %zeros {mode = BILINEAR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xf32>
  // RESIZE-NEXT{LITERAL}: dense<[[[[8.0], [5.0], [2.0], [-1.0], [-4.0]]]]> : tensor<1x1x5x1xf32>
  return %0, %1, %2 : tensor<1x1x5x1xi8>, tensor<1x1x5x1xi32>, tensor<1x1x5x1xf32>
}

// RUN: isomer run %s --function=scatter | FileCheck %s --match-full-lines --check-prefix=SCATTER
func.func @scatter() -> tensor<1x3x1xi8> {
  %values = "tosa.const"() <{values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %indices = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %x = "tosa.const"() <{values = dense<[[[7], [9]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %r = tosa.scatter %values, %indices, %x : (tensor<1x3x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x3x1xi8>
  // SCATTER{LITERAL}: dense<[[[9], [2], [7]]]> : tensor<1x3x1xi8>
  return %r : tensor<1x3x1xi8>
}

// The casts round away what the sines and cosines lose.
// RUN: isomer run %s --function=fourier | FileCheck %s --match-full-lines --check-prefix=FOURIER
func.func @fourier() -> (tensor<1x1x3xi32>, tensor<1x1x3xi32>, tensor<1x4x1xi32>, tensor<1x4x1xi32>) {
  %x = "tosa.const"() <{values = dense<[[[1.0, 2.0, 3.0, 4.0]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %re, %im = tosa.rfft2d %x : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  %0 = tosa.cast %re : (tensor<1x1x3xf32>) -> tensor<1x1x3xi32>
  // FOURIER{LITERAL}: dense<[[[10, -2, -2]]]> : tensor<1x1x3xi32>
  %1 = tosa.cast %im : (tensor<1x1x3xf32>) -> tensor<1x1x3xi32>
  // FOURIER-NEXT{LITERAL}: dense<[[[0, 2, 0]]]> : tensor<1x1x3xi32>
  %a = "tosa.const"() <{values = dense<[[[10.0], [-2.0], [-2.0], [-2.0]]]> : tensor<1x4x1xf32>}> : () -> tensor<1x4x1xf32>
  %b = "tosa.const"() <{values = dense<[[[1.0], [2.0], [0.0], [-2.0]]]> : tensor<1x4x1xf32>}> : () -> tensor<1x4x1xf32>
  %c, %d = tosa.fft2d %a, %b {inverse = true} : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> (tensor<1x4x1xf32>, tensor<1x4x1xf32>)
  %2 = tosa.cast %c : (tensor<1x4x1xf32>) -> tensor<1x4x1xi32>
  // FOURIER-NEXT{LITERAL}: dense<[[[4], [8], [12], [16]]]> : tensor<1x4x1xi32>
  %3 = tosa.cast %d : (tensor<1x4x1xf32>) -> tensor<1x4x1xi32>
  // FOURIER-NEXT: dense<1> : tensor<1x4x1xi32>
  return %0, %1, %2, %3 : tensor<1x1x3xi32>, tensor<1x1x3xi32>, tensor<1x4x1xi32>, tensor<1x4x1xi32>
}

// RUN: isomer run %s --function=shapes | FileCheck %s --match-full-lines --check-prefix=SHAPES
func.func @shapes() -> tensor<?x?x?x?x?x?xi8> {
  %x = "tosa.const"() <{values = dense<1> : tensor<7xi8>}> : () -> tensor<7xi8>
  %one = "tosa.const"() <{values = dense<1> : tensor<1x1x1x1x1x1xi8>}> : () -> tensor<1x1x1x1x1x1xi8>
  %start = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %size = "tosa.const"() <{values = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %seven = tosa.dim %x {axis = 0 : i32} : (tensor<7xi8>) -> !tosa.shape<1>
  %0 = tosa.div_ceil_shape %seven, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %1 = tosa.mod_shape %seven, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %2 = tosa.log2_floor_shape %seven : (!tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.log2_ceil_shape %seven : (!tosa.shape<1>) -> !tosa.shape<1>
  %4 = tosa.exp2_shape %3 : (!tosa.shape<1>) -> !tosa.shape<1>
  %5 = tosa.sub_shape %seven, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %all = tosa.concat_shape %seven, %0, %1, %2, %3, %4, %5 : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<7>
  %rest = tosa.slice_shape %all, %start, %size : (!tosa.shape<7>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<6>
  %r = tosa.tile %one, %rest : (tensor<1x1x1x1x1x1xi8>, !tosa.shape<6>) -> tensor<?x?x?x?x?x?xi8>
  // SHAPES: dense<1> : tensor<4x1x2x3x8x5xi8>
  return %r : tensor<?x?x?x?x?x?xi8>
}
