// Structured ops on tensors.

// RUN: isomer run %s --function=named | FileCheck %s --match-full-lines --check-prefix=NAMED
func.func @named() -> (tensor<3x2xi8>, tensor<2x2xi32>, tensor<2xi8>, tensor<2xi8>, tensor<3x2xi8>, tensor<3x2xi8>, tensor<3xi8>, tensor<2xi8>, tensor<2xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %row = arith.constant dense<[1, 0, -1]> : tensor<3xi8>
  %pair = arith.constant dense<[10, 20]> : tensor<2xi8>
  %taps = arith.constant dense<[1, 2]> : tensor<2xi8>
  %c7 = arith.constant 7 : i8
  %e = tensor.empty() : tensor<3x2xi8>
  %t = linalg.transpose ins(%x : tensor<2x3xi8>) outs(%e : tensor<3x2xi8>) permutation = [1, 0]
  // NAMED{LITERAL}: dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi8>
  %1 = linalg.matmul ins(%x, %t : tensor<2x3xi8>, tensor<3x2xi8>) outs(%ones : tensor<2x2xi32>) -> tensor<2x2xi32>
  // NAMED-NEXT{LITERAL}: dense<[[15, 33], [33, 78]]> : tensor<2x2xi32>
  %2 = linalg.matvec ins(%x, %row : tensor<2x3xi8>, tensor<3xi8>) outs(%pair : tensor<2xi8>) -> tensor<2xi8>
  // NAMED-NEXT: dense<[8, 18]> : tensor<2xi8>
  %3 = linalg.conv_1d ins(%row, %taps : tensor<3xi8>, tensor<2xi8>) outs(%pair : tensor<2xi8>) -> tensor<2xi8>
  // NAMED-NEXT: dense<[11, 18]> : tensor<2xi8>
  %4 = linalg.broadcast ins(%pair : tensor<2xi8>) outs(%e : tensor<3x2xi8>) dimensions = [0]
  // NAMED-NEXT{LITERAL}: dense<[[10, 20], [10, 20], [10, 20]]> : tensor<3x2xi8>
  %5 = linalg.fill ins(%c7 : i8) outs(%e : tensor<3x2xi8>) -> tensor<3x2xi8>
  // NAMED-NEXT: dense<7> : tensor<3x2xi8>
  %6 = linalg.reduce { arith.muli } ins(%x : tensor<2x3xi8>) outs(%row : tensor<3xi8>) dimensions = [0]
  // NAMED-NEXT: dense<[4, 0, -18]> : tensor<3xi8>
  %7 = linalg.map { arith.subi } ins(%pair, %taps : tensor<2xi8>, tensor<2xi8>) outs(%pair : tensor<2xi8>)
  // NAMED-NEXT: dense<[9, 18]> : tensor<2xi8>
  %8 = linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(%pair, %taps : tensor<2xi8>, tensor<2xi8>) outs(%pair : tensor<2xi8>) -> tensor<2xi8>
  // NAMED-NEXT: dense<[10, 40]> : tensor<2xi8>
  return %t, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<3x2xi8>, tensor<2x2xi32>, tensor<2xi8>, tensor<2xi8>, tensor<3x2xi8>, tensor<3x2xi8>, tensor<3xi8>, tensor<2xi8>, tensor<2xi8>
}

// RUN: isomer run %s --function=generic | FileCheck %s --match-full-lines --check-prefix=GENERIC
func.func @generic() -> (tensor<i32>, tensor<4xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %zero = arith.constant dense<0> : tensor<i32>
  %zeros = arith.constant dense<0> : tensor<4xi8>
  // The order is row-major where the body is no recognised combiner.
  %digits = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%zero : tensor<i32>) {
  ^bb0(%digit: i8, %number: i32):
    %ten = arith.constant 10 : i32
    %wide = arith.extsi %digit : i8 to i32
    %shifted = arith.muli %number, %ten : i32
    %next = arith.addi %shifted, %wide : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  // GENERIC: dense<123456> : tensor<i32>
  // An output map that is no permutation.
  %diagonals = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%zeros : tensor<4xi8>) {
  ^bb0(%element: i8, %sum: i8):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i8
    %term = arith.addi %element, %row : i8
    %next = arith.addi %sum, %term : i8
    linalg.yield %next : i8
  } -> tensor<4xi8>
  // GENERIC-NEXT: dense<[1, 7, 9, 7]> : tensor<4xi8>
  return %digits, %diagonals : tensor<i32>, tensor<4xi8>
}

// RUN: exits 3 isomer run %s --function=ranges_differ 2>&1 | FileCheck %s --check-prefix=RANGES-DIFFER
// RANGES-DIFFER: undefined on this input: the operands disagree on a loop's range
func.func @ranges_differ() {
  %a = arith.constant dense<1> : tensor<2xi8>
  %b = arith.constant dense<1> : tensor<3xi8>
  %x = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %r = linalg.add ins(%x, %b : tensor<?xi8>, tensor<3xi8>) outs(%b : tensor<3xi8>) -> tensor<3xi8>
  return
}
