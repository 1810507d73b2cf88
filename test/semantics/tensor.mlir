// The tensor dialect.

// RUN: isomer run %s --function=elements | FileCheck %s --match-full-lines --check-prefix=ELEMENTS
func.func @elements() -> (index, index, i8, tensor<2x3xi8>, tensor<2x2xi8>, tensor<?xi8>, tensor<2xi8>, tensor<?x2xindex>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i8
  %0 = tensor.dim %x, %c1 : tensor<2x3xi8>
  // ELEMENTS: 3 : index
  %any = tensor.cast %x : tensor<2x3xi8> to tensor<*xi8>
  %1 = tensor.rank %any : tensor<*xi8>
  // ELEMENTS-NEXT: 2 : index
  %six = tensor.extract %x[%c1, %c2] : tensor<2x3xi8>
  // ELEMENTS-NEXT: 6 : i8
  %3 = tensor.insert %nine into %x[%c1, %c0] : tensor<2x3xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[1, 2, 3], [9, 5, 6]]> : tensor<2x3xi8>
  %4 = tensor.from_elements %nine, %six, %six, %six : tensor<2x2xi8>
  // ELEMENTS-NEXT{LITERAL}: dense<[[9, 6], [6, 6]]> : tensor<2x2xi8>
  %5 = tensor.splat %nine[%c0] : tensor<?xi8>
  // ELEMENTS-NEXT: dense<> : tensor<0xi8>
  %6 = tensor.empty() : tensor<2xi8>
  // ELEMENTS-NEXT: dense<0> : tensor<2xi8>    // poison everywhere
  %g = tensor.generate %c2 {
  ^bb0(%i: index, %j: index):
    %d = arith.subi %i, %j : index
    tensor.yield %d : index
  } : tensor<?x2xindex>
  // ELEMENTS-NEXT{LITERAL}: dense<[[0, -1], [1, 0]]> : tensor<2x2xindex>
  return %0, %1, %six, %3, %4, %5, %6, %g : index, index, i8, tensor<2x3xi8>, tensor<2x2xi8>, tensor<?xi8>, tensor<2xi8>, tensor<?x2xindex>
}

// RUN: isomer run %s --function=layout | FileCheck %s --match-full-lines --check-prefix=LAYOUT
func.func @layout() -> (tensor<6xi8>, tensor<3x2xi8>, tensor<3x2xi8>, tensor<8xi8>, tensor<2xi8>, tensor<3xi8>, tensor<2x3xi8>, tensor<6xi8>, tensor<5xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %pair = arith.constant dense<[8, 9]> : tensor<2xi8>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  // LAYOUT: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>
  %1 = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %2 = tensor.reshape %x(%shape) : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<3x2xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %3 = tensor.concat dim(0) %pair, %flat : (tensor<2xi8>, tensor<6xi8>) -> tensor<8xi8>
  // LAYOUT-NEXT: dense<[8, 9, 1, 2, 3, 4, 5, 6]> : tensor<8xi8>
  %4 = tensor.extract_slice %x[1, 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
  // LAYOUT-NEXT: dense<[4, 6]> : tensor<2xi8>
  %5 = tensor.extract_slice %flat[5] [3] [-2] : tensor<6xi8> to tensor<3xi8>
  // LAYOUT-NEXT: dense<[6, 4, 2]> : tensor<3xi8>
  %6 = tensor.insert_slice %pair into %x[0, 0] [1, 2] [1, 2] : tensor<2xi8> into tensor<2x3xi8>
  // LAYOUT-NEXT{LITERAL}: dense<[[8, 2, 9], [4, 5, 6]]> : tensor<2x3xi8>
  %7 = tensor.insert_slice %pair into %flat[4] [2] [-3] : tensor<2xi8> into tensor<6xi8>
  // LAYOUT-NEXT: dense<[1, 9, 3, 4, 8, 6]> : tensor<6xi8>
  %p = tensor.pad %pair low[1] high[2] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i8
    tensor.yield %v : i8
  } : tensor<2xi8> to tensor<5xi8>
  // LAYOUT-NEXT: dense<[0, 8, 9, 3, 4]> : tensor<5xi8>
  return %flat, %1, %2, %3, %4, %5, %6, %7, %p : tensor<6xi8>, tensor<3x2xi8>, tensor<3x2xi8>, tensor<8xi8>, tensor<2xi8>, tensor<3xi8>, tensor<2x3xi8>, tensor<6xi8>, tensor<5xi8>
}

// RUN: isomer run %s --function=gather | FileCheck %s --match-full-lines --check-prefix=GATHER
func.func @gather() -> (tensor<2x2xi8>, tensor<2x2x1xi8>, tensor<2x3xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %g = tensor.gather %x[%columns] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  // GATHER{LITERAL}: dense<[[3, 6], [1, 4]]> : tensor<2x2xi8>
  %1 = tensor.gather %x[%columns] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2x1xi8>
  // GATHER-NEXT{LITERAL}: dense<[[[3], [6]], [[1], [4]]]> : tensor<2x2x1xi8>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %2 = tensor.scatter %g into %x[%others] scatter_dims([1]) unique : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x3xi8>
  // GATHER-NEXT{LITERAL}: dense<[[3, 1, 3], [6, 4, 6]]> : tensor<2x3xi8>
  return %g, %1, %2 : tensor<2x2xi8>, tensor<2x2x1xi8>, tensor<2x3xi8>
}

// RUN: exits 3 isomer run %s --function=scatter_repeats 2>&1 | FileCheck %s --check-prefix=SCATTER-REPEATS
// SCATTER-REPEATS: undefined on this input: an index repeats
func.func @scatter_repeats() {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %g = arith.constant dense<0> : tensor<2x2xi8>
  %same = arith.constant dense<1> : tensor<2x1xindex>
  %r = tensor.scatter %g into %x[%same] scatter_dims([1]) unique : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x3xi8>
  return
}

// RUN: exits 3 isomer run %s --function=slice_outside 2>&1 | FileCheck %s --check-prefix=SLICE-OUTSIDE
// SLICE-OUTSIDE: undefined on this input: the slice is out of bounds
func.func @slice_outside() {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c2 = arith.constant 2 : index
  %r = tensor.extract_slice %x[0, %c2] [2, 2] [1, 1] : tensor<2x3xi8> to tensor<2x2xi8>
  return
}

// RUN: exits 3 isomer run %s --function=wrong_cast 2>&1 | FileCheck %s --check-prefix=WRONG-CAST
// WRONG-CAST: undefined on this input: an extent is not the declared one
func.func @wrong_cast() {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %a = tensor.cast %x : tensor<2x3xi8> to tensor<?x?xi8>
  %b = tensor.cast %a : tensor<?x?xi8> to tensor<3x2xi8>
  return
}
