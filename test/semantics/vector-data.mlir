// Vector ops that move elements, and masks.

// RUN: isomer run %s --function=elements | FileCheck %s --match-full-lines --check-prefix=ELEMENTS
func.func @elements() -> (vector<3xi8>, i8, vector<2x3xi8>, vector<2x3xi8>, vector<2x1xi8>, vector<1x2x2xi8>, vector<i8>, i8) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i8
  %row = vector.extract %x[%c1] : vector<3xi8> from vector<2x3xi8>
  // ELEMENTS: dense<[4, 5, 6]> : vector<3xi8>
  %two = vector.extract %x[0, %c1] : i8 from vector<2x3xi8>
  // ELEMENTS-NEXT: 2 : i8
  %0 = vector.insert %row, %x[0] : vector<3xi8> into vector<2x3xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[4, 5, 6], [4, 5, 6]]> : vector<2x3xi8>
  %1 = vector.insert %nine, %x[%c1, 2] : i8 into vector<2x3xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[1, 2, 3], [4, 5, 9]]> : vector<2x3xi8>
  %column = vector.from_elements %nine, %two : vector<2x1xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[9], [2]]> : vector<2x1xi8>
  %2 = vector.broadcast %column : vector<2x1xi8> to vector<1x2x2xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[[9, 9], [2, 2]]]> : vector<1x2x2xi8>
  %3 = vector.broadcast %two : i8 to vector<i8>
  // ELEMENTS-NEXT: dense<2> : vector<i8>
  %all:6 = vector.to_elements %x : vector<2x3xi8>
  // ELEMENTS-NEXT: 4 : i8
  return %row, %two, %0, %1, %column, %2, %3, %all#3 : vector<3xi8>, i8, vector<2x3xi8>, vector<2x3xi8>, vector<2x1xi8>, vector<1x2x2xi8>, vector<i8>, i8
}

// RUN: isomer run %s --function=outside | FileCheck %s --match-full-lines --check-prefix=OUTSIDE
func.func @outside() -> (vector<3xi8>, vector<2x3xi8>, vector<2xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i8
  %0 = vector.extract %x[0, %c3] : i8 from vector<2x3xi8>
  %1 = vector.extract %x[-1, 0] : i8 from vector<2x3xi8>
  %2 = vector.from_elements %0, %nine, %1 : vector<3xi8>
  // OUTSIDE: dense<[{{.*}}, 9, {{.*}}]> : vector<3xi8>    // poison at [0], [2]
  %3 = vector.insert %nine, %x[0, %c3] : i8 into vector<2x3xi8>
  // OUTSIDE-NEXT: dense<{{.*}}> : vector<2x3xi8>    // poison everywhere
  %4 = vector.shuffle %2, %2 [4, -1] : vector<3xi8>, vector<3xi8>
  // OUTSIDE-NEXT: dense<[9, {{.*}}]> : vector<2xi8>    // poison at [1]
  return %2, %3, %4 : vector<3xi8>, vector<2x3xi8>, vector<2xi8>
}

// RUN: isomer run %s --function=layout | FileCheck %s --match-full-lines --check-prefix=LAYOUT
func.func @layout() -> (vector<2x3xi8>, vector<2xi8>, vector<2x6xi8>, vector<2xi8>, vector<1x3x2xi8>, vector<1x3x1xi8>, vector<1x3x1xi8>, vector<2x1x3xi8>, vector<1x2x2xi8>, vector<2x3xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %y = arith.constant dense<[[7, 8, 9]]> : vector<1x3xi8>
  %pair = arith.constant dense<[8, 9]> : vector<2xi8>
  %one = arith.constant dense<1> : vector<i8>
  %two = arith.constant dense<2> : vector<i8>
  %0 = vector.shuffle %x, %y [2, 0] : vector<2x3xi8>, vector<1x3xi8>
  // LAYOUT{LITERAL}: dense<[[7, 8, 9], [1, 2, 3]]> : vector<2x3xi8>
  %1 = vector.shuffle %one, %two [1, 0] : vector<i8>, vector<i8>
  // LAYOUT-NEXT: dense<[2, 1]> : vector<2xi8>
  %2 = vector.interleave %x, %0 : vector<2x3xi8> -> vector<2x6xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[1, 7, 2, 8, 3, 9], [4, 1, 5, 2, 6, 3]]> : vector<2x6xi8>
  %3 = vector.interleave %one, %two : vector<i8> -> vector<2xi8>
  // LAYOUT-NEXT: dense<[1, 2]> : vector<2xi8>
  %cube = vector.shape_cast %x : vector<2x3xi8> to vector<1x3x2xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[[1, 2], [3, 4], [5, 6]]]> : vector<1x3x2xi8>
  %even, %odd = vector.deinterleave %cube : vector<1x3x2xi8> -> vector<1x3x1xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[[1], [3], [5]]]> : vector<1x3x1xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[[2], [4], [6]]]> : vector<1x3x1xi8>
  %4 = vector.transpose %cube, [2, 0, 1] : vector<1x3x2xi8> to vector<2x1x3xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[[1, 3, 5]], [[2, 4, 6]]]> : vector<2x1x3xi8>
  %5 = vector.extract_strided_slice %cube {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x3x2xi8> to vector<1x2x2xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[[3, 4], [5, 6]]]> : vector<1x2x2xi8>
  %6 = vector.insert_strided_slice %pair, %x {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[1, 2, 3], [4, 8, 9]]> : vector<2x3xi8>
  return %0, %1, %2, %3, %cube, %even, %odd, %4, %5, %6 : vector<2x3xi8>, vector<2xi8>, vector<2x6xi8>, vector<2xi8>, vector<1x3x2xi8>, vector<1x3x1xi8>, vector<1x3x1xi8>, vector<2x1x3xi8>, vector<1x2x2xi8>, vector<2x3xi8>
}

// RUN: isomer run %s --function=bits | FileCheck %s --match-full-lines --check-prefix=BITS
func.func @bits() -> (vector<3xi16>, vector<2xi24>, vector<2xbf16>, vector<1xi32>, vector<1xi4>) {
  %x = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi8>
  %one = arith.constant dense<1.0> : vector<1xf32>
  %flags = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %0 = vector.bitcast %x : vector<6xi8> to vector<3xi16>
  // BITS: dense<[513, 1027, 1541]> : vector<3xi16>
  %1 = vector.bitcast %0 : vector<3xi16> to vector<2xi24>
  // BITS-NEXT: dense<[197121, 394500]> : vector<2xi24>
  %2 = vector.bitcast %one : vector<1xf32> to vector<2xbf16>
  // BITS-NEXT: dense<[0.0, 1.0]> : vector<2xbf16>
  %3 = vector.bitcast %one : vector<1xf32> to vector<1xi32>
  // BITS-NEXT: dense<1065353216> : vector<1xi32>
  %4 = vector.bitcast %flags : vector<4xi1> to vector<1xi4>
  // BITS-NEXT: dense<5> : vector<1xi4>
  return %0, %1, %2, %3, %4 : vector<3xi16>, vector<2xi24>, vector<2xbf16>, vector<1xi32>, vector<1xi4>
}

// RUN: isomer run %s --function=scalable --vscale=2 | FileCheck %s --match-full-lines --check-prefix=SCALABLE
func.func @scalable() -> (index, vector<[2]xindex>, vector<[2]xindex>, vector<[2]xindex>, vector<1xindex>, vector<[1]xindex>, vector<8xindex>) {
  %pair = arith.constant dense<[8, 9]> : vector<2xindex>
  %nines = arith.constant dense<9> : vector<[1]xindex>
  %0 = vector.vscale
  // SCALABLE: 2 : index
  %step = vector.step : vector<[2]xindex>
  // SCALABLE-NEXT: dense<[0, 1, 2, 3]> : vector<4xindex>
  %1 = vector.scalable.insert %pair, %step[2] : vector<2xindex> into vector<[2]xindex>
  // SCALABLE-NEXT: dense<[0, 1, 8, 9]> : vector<4xindex>
  %2 = vector.scalable.insert %nines, %step[1] : vector<[1]xindex> into vector<[2]xindex>
  // SCALABLE-NEXT: dense<[0, 1, 9, 9]> : vector<4xindex>
  %3 = vector.scalable.extract %step[1] : vector<1xindex> from vector<[2]xindex>
  // SCALABLE-NEXT: dense<1> : vector<1xindex>
  %4 = vector.scalable.extract %step[1] : vector<[1]xindex> from vector<[2]xindex>
  // SCALABLE-NEXT: dense<[2, 3]> : vector<2xindex>
  %5 = vector.scalable.extract %step[0] : vector<8xindex> from vector<[2]xindex>
  // SCALABLE-NEXT: dense<{{.*}}> : vector<8xindex>    // poison everywhere
  return %0, %step, %1, %2, %3, %4, %5 : index, vector<[2]xindex>, vector<[2]xindex>, vector<[2]xindex>, vector<1xindex>, vector<[1]xindex>, vector<8xindex>
}

// RUN: isomer run %s --function=masks --vscale=2 | FileCheck %s --match-full-lines --check-prefix=MASKS
func.func @masks() -> (vector<2x3xi1>, vector<2xi1>, vector<i1>, vector<2x[1]xi1>, vector<2x3xi8>, vector<2x3xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %nines = arith.constant dense<9> : vector<2x3xi8>
  %mask = vector.create_mask %c9, %c2 : vector<2x3xi1>
  // MASKS{LITERAL}: dense<[[true, true, false], [true, true, false]]> : vector<2x3xi1>
  %0 = vector.create_mask %minus : vector<2xi1>
  // MASKS-NEXT: dense<false> : vector<2xi1>
  %1 = vector.create_mask %c2 : vector<i1>
  // MASKS-NEXT: dense<true> : vector<i1>
  %2 = vector.constant_mask [1, 1] : vector<2x[1]xi1>
  // MASKS-NEXT{LITERAL}: dense<[[true, true], [false, false]]> : vector<2x2xi1>
  %3 = vector.mask %mask, %nines { vector.yield %x : vector<2x3xi8> } : vector<2x3xi1> -> vector<2x3xi8>
  // MASKS-NEXT{LITERAL}: dense<[[1, 2, 9], [4, 5, 9]]> : vector<2x3xi8>
  %4 = vector.mask %mask { vector.yield %x : vector<2x3xi8> } : vector<2x3xi1> -> vector<2x3xi8>
  // MASKS-NEXT{LITERAL}: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  return %mask, %0, %1, %2, %3, %4 : vector<2x3xi1>, vector<2xi1>, vector<i1>, vector<2x[1]xi1>, vector<2x3xi8>, vector<2x3xi8>
}

// RUN: isomer verify %s --function=transposes --passes='--canonicalize' 2>&1 | FileCheck %s --check-prefix=TRANSPOSES
// TRANSPOSES: @transposes is proved
func.func @transposes(%x: vector<2x[3]x4xf32>) -> vector<4x2x[3]xf32> {
  %0 = vector.transpose %x, [1, 2, 0] : vector<2x[3]x4xf32> to vector<[3]x4x2xf32>
  %1 = vector.transpose %0, [1, 2, 0] : vector<[3]x4x2xf32> to vector<4x2x[3]xf32>
  return %1 : vector<4x2x[3]xf32>
}

// RUN: isomer verify %s --function=printing --passes='--convert-vector-to-scf' 2>&1 | FileCheck %s --check-prefix=PRINTING
// PRINTING: @printing is proved
func.func @printing(%x: vector<2x2xi3>, %y: vector<f32>) {
  vector.print str "values"
  vector.print %x : vector<2x2xi3> punctuation <comma>
  vector.print %y : vector<f32>
  return
}
