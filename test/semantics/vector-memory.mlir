// Vector ops on memrefs and tensors.

#swap = affine_map<(i, j) -> (j, i)>
#spread = affine_map<(i, j) -> (i, 0)>

// RUN: isomer run %s --function=reads --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>' | FileCheck %s --match-full-lines --check-prefix=READS
func.func @reads(%m: memref<2x3xi8>) -> (vector<2x3xi8>, vector<3x2xi8>, vector<3x2xi8>, vector<i8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 9 : i8
  %sevens = arith.constant dense<7> : vector<3xi8>
  %box = vector.constant_mask [1, 2] : vector<2x3xi1>
  %inner = arith.constant dense<[true, false, true]> : vector<3xi1>
  %outer = arith.constant dense<[true, true, false]> : vector<3xi1>
  %0 = vector.transfer_read %t[%c1, %c1], %pad : tensor<2x3xi8>, vector<2x3xi8>
  // READS{LITERAL}: dense<[[5, 6, 9], [9, 9, 9]]> : vector<2x3xi8>
  %1 = vector.transfer_read %m[%c0, %c0], %pad, %box {permutation_map = #swap} : memref<2x3xi8>, vector<3x2xi8>
  // READS-NEXT{LITERAL}: dense<[[1, 9], [2, 9], [9, 9]]> : vector<3x2xi8>
  %2 = vector.transfer_read %m[%c0, %c1], %pad {permutation_map = #spread} : memref<2x3xi8>, vector<3x2xi8>
  // READS-NEXT{LITERAL}: dense<[[2, 2], [5, 5], [9, 9]]> : vector<3x2xi8>
  %3 = vector.transfer_read %t[%c1, %c0], %pad : tensor<2x3xi8>, vector<i8>
  // READS-NEXT: dense<4> : vector<i8>
  // A disabled lane need not be in bounds.
  %4 = vector.transfer_read %t[%c0, %c1], %pad, %outer {in_bounds = [true]} : tensor<2x3xi8>, vector<3xi8>
  // READS-NEXT: dense<[2, 3, 9]> : vector<3xi8>
  %5 = vector.mask %outer { vector.transfer_read %t[%c0, %c0], %pad, %inner : tensor<2x3xi8>, vector<3xi8> } : vector<3xi1> -> vector<3xi8>
  // READS-NEXT: dense<[1, 9, 9]> : vector<3xi8>
  %6 = vector.mask %outer, %sevens { vector.transfer_read %t[%c0, %c0], %pad, %inner : tensor<2x3xi8>, vector<3xi8> } : vector<3xi1> -> vector<3xi8>
  // READS-NEXT: dense<[1, 9, 7]> : vector<3xi8>
  return %0, %1, %2, %3, %4, %5, %6 : vector<2x3xi8>, vector<3x2xi8>, vector<3x2xi8>, vector<i8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// RUN: isomer run %s --function=writes --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>' | FileCheck %s --match-full-lines --check-prefix=WRITES
func.func @writes(%m: memref<2x3xi8>) -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[[10, 20], [30, 40]]> : vector<2x2xi8>
  %top = vector.constant_mask [1, 2] : vector<2x2xi1>
  %left = vector.constant_mask [2, 1] : vector<2x2xi1>
  %0 = vector.transfer_write %v, %t[%c1, %c1] : vector<2x2xi8>, tensor<2x3xi8>
  // WRITES{LITERAL}: dense<[[1, 2, 3], [4, 10, 20]]> : tensor<2x3xi8>
  %1 = vector.transfer_write %v, %t[%c0, %c0], %top {permutation_map = #swap} : vector<2x2xi8>, tensor<2x3xi8>
  // WRITES-NEXT{LITERAL}: dense<[[10, 30, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %2 = vector.mask %left { vector.transfer_write %v, %t[%c0, %c1], %top : vector<2x2xi8>, tensor<2x3xi8> } : vector<2x2xi1> -> tensor<2x3xi8>
  // WRITES-NEXT{LITERAL}: dense<[[1, 10, 3], [4, 5, 6]]> : tensor<2x3xi8>
  vector.transfer_write %v, %m[%c1, %c1] {permutation_map = #swap} : vector<2x2xi8>, memref<2x3xi8>
  // WRITES-NEXT{LITERAL}: %m = dense<[[1, 2, 3], [4, 10, 30]]> : tensor<2x3xi8>
  return %0, %1, %2 : tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>
}

// RUN: isomer run %s --function=loads --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>' | FileCheck %s --match-full-lines --check-prefix=LOADS
func.func @loads(%m: memref<2x3xi8>) -> (vector<2x2xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %mask = arith.constant dense<[false, true, true, false]> : vector<4xi1>
  %first = vector.constant_mask [2] : vector<4xi1>
  %nines = arith.constant dense<9> : vector<4xi8>
  %steps = arith.constant dense<[100, 1, -1, 100]> : vector<4xi32>
  %0 = vector.load %m[%c0, %c1] : memref<2x3xi8>, vector<2x2xi8>
  // LOADS{LITERAL}: dense<[[2, 3], [5, 6]]> : vector<2x2xi8>
  %1 = vector.maskedload %m[%c1, %c0], %mask, %nines : memref<2x3xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  // LOADS-NEXT: dense<[9, 5, 6, 9]> : vector<4xi8>
  %2 = vector.expandload %m[%c1, %c0], %mask, %nines : memref<2x3xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  // LOADS-NEXT: dense<[9, 4, 5, 9]> : vector<4xi8>
  %3 = vector.gather %m[%c1, %c1][%steps], %mask, %nines : memref<2x3xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  // LOADS-NEXT: dense<[9, 6, 4, 9]> : vector<4xi8>
  %4 = vector.mask %first { vector.gather %t[%c0, %c1][%steps], %mask, %nines : tensor<2x3xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8> into vector<4xi8> } : vector<4xi1> -> vector<4xi8>
  // LOADS-NEXT: dense<[9, 3, 9, 9]> : vector<4xi8>
  return %0, %1, %2, %3, %4 : vector<2x2xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>
}

// RUN: isomer run %s --function=stores --input='dense<0> : tensor<4x3xi8>' | FileCheck %s --match-full-lines --check-prefix=STORES
func.func @stores(%m: memref<4x3xi8>) -> tensor<2x3xi8> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %mask = arith.constant dense<[false, true, true, false]> : vector<4xi1>
  %v = arith.constant dense<[10, 20, 30, 40]> : vector<4xi8>
  %pair = arith.constant dense<[8, 9]> : vector<2xi8>
  %steps = arith.constant dense<[1, 1, -1, 100]> : vector<4xi32>
  %0 = vector.scatter %t[%c1, %c1][%steps], %mask, %v : tensor<2x3xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8> -> tensor<2x3xi8>
  // STORES{LITERAL}: dense<[[1, 2, 3], [30, 5, 20]]> : tensor<2x3xi8>
  vector.store %pair, %m[%c0, %c1] : memref<4x3xi8>, vector<2xi8>
  vector.maskedstore %m[%c1, %c0], %mask, %v : memref<4x3xi8>, vector<4xi1>, vector<4xi8>
  vector.compressstore %m[%c2, %c0], %mask, %v : memref<4x3xi8>, vector<4xi1>, vector<4xi8>
  vector.scatter %m[%c3, %c1][%steps], %mask, %v : memref<4x3xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8>
  // STORES-NEXT{LITERAL}: %m = dense<[[0, 8, 9], [0, 20, 30], [20, 30, 0], [30, 0, 20]]> : tensor<4x3xi8>
  return %0 : tensor<2x3xi8>
}

// RUN: isomer run %s --function=vector_elements --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>' | FileCheck %s --match-full-lines --check-prefix=VECTOR-ELEMENTS
func.func @vector_elements(%m: memref<2x3xi8>) -> (vector<2x3xi8>, vector<3xi8>, vector<2x3xi8>) {
  %c1 = arith.constant 1 : index
  %pad = arith.constant dense<[7, 8, 9]> : vector<3xi8>
  %whole = vector.type_cast %m : memref<2x3xi8> to memref<vector<2x3xi8>>
  %rows = vector.type_cast %whole : memref<vector<2x3xi8>> to memref<2xvector<3xi8>>
  %0 = memref.load %whole[] : memref<vector<2x3xi8>>
  // VECTOR-ELEMENTS{LITERAL}: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %1 = vector.load %rows[%c1] : memref<2xvector<3xi8>>, vector<3xi8>
  // VECTOR-ELEMENTS-NEXT: dense<[4, 5, 6]> : vector<3xi8>
  %2 = vector.transfer_read %rows[%c1], %pad : memref<2xvector<3xi8>>, vector<2x3xi8>
  // VECTOR-ELEMENTS-NEXT{LITERAL}: dense<[[4, 5, 6], [7, 8, 9]]> : vector<2x3xi8>
  return %0, %1, %2 : vector<2x3xi8>, vector<3xi8>, vector<2x3xi8>
}

// RUN: exits 3 isomer run %s --function=broken_promise --random 2>&1 | FileCheck %s --check-prefix=BROKEN-PROMISE
// BROKEN-PROMISE: undefined on this input: an index is out of bounds
func.func @broken_promise(%t: tensor<3xi8>, %v: vector<3xi8>) {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c1] {in_bounds = [true]} : vector<3xi8>, tensor<3xi8>
  return
}

// RUN: exits 3 isomer run %s --function=negative_start --random 2>&1 | FileCheck %s --check-prefix=NEGATIVE-START
// NEGATIVE-START: undefined on this input: an access is out of bounds
func.func @negative_start(%m: memref<3xi8>, %pad: i8) {
  %i = arith.constant -1 : index
  %0 = vector.transfer_read %m[%i], %pad : memref<3xi8>, vector<3xi8>
  return
}

// RUN: exits 3 isomer run %s --function=missing_row --random 2>&1 | FileCheck %s --check-prefix=MISSING-ROW
// MISSING-ROW: undefined on this input: an access is out of bounds
func.func @missing_row(%m: memref<2x3xi8>, %pad: i8) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %m[%c2, %c0], %pad : memref<2x3xi8>, vector<3xi8>
  return
}

// RUN: exits 3 isomer run %s --function=long_load --random 2>&1 | FileCheck %s --check-prefix=LONG-LOAD
// LONG-LOAD: undefined on this input: an access is out of bounds
func.func @long_load(%m: memref<3xi8>) {
  %c0 = arith.constant 0 : index
  %0 = vector.load %m[%c0] : memref<3xi8>, vector<4xi8>
  return
}

// RUN: exits 3 isomer run %s --function=poison_mask --random 2>&1 | FileCheck %s --check-prefix=POISON-MASK
// POISON-MASK: undefined on this input: the mask is poison
func.func @poison_mask(%m: memref<3xi8>, %v: vector<3xi8>) {
  %c0 = arith.constant 0 : index
  %mask = ub.poison : vector<3xi1>
  vector.maskedstore %m[%c0], %mask, %v : memref<3xi8>, vector<3xi1>, vector<3xi8>
  return
}

// RUN: exits 3 isomer run %s --function=scatter_repeats --random 2>&1 | FileCheck %s --check-prefix=SCATTER-REPEATS
// SCATTER-REPEATS: undefined on this input: an index repeats
func.func @scatter_repeats(%m: memref<3xi8>, %v: vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<true> : vector<2xi1>
  %same = arith.constant dense<1> : vector<2xi32>
  vector.scatter %m[%c0][%same], %mask, %v : memref<3xi8>, vector<2xi32>, vector<2xi1>, vector<2xi8>
  return
}

// RUN: exits 3 isomer run %s --function=aligned --random 2>&1 | FileCheck %s --check-prefix=ALIGNED
// ALIGNED: its alignment has no semantics yet
func.func @aligned(%m: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %0 = vector.load %m[%c0] {alignment = 4} : memref<4xi8>, vector<4xi8>
  return
}

// RUN: isomer verify %s --function=to_loops --passes='--lower-vector-mask --convert-vector-to-scf' 2>&1 | FileCheck %s --check-prefix=TO-LOOPS
// TO-LOOPS: @to_loops is proved
func.func @to_loops(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.mask %mask { vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
