// The arm_sme dialect.

// RUN: isomer run %s --function=lengths --vscale=4 | FileCheck %s --match-full-lines --check-prefix=LENGTHS
func.func @lengths() -> (index, index, index, index) {
  %byte = arm_sme.streaming_vl <byte>
  // LENGTHS: 64 : index
  %half = arm_sme.streaming_vl <half>
  // LENGTHS-NEXT: 32 : index
  %word = arm_sme.streaming_vl <word>
  // LENGTHS-NEXT: 16 : index
  %double = arm_sme.streaming_vl <double>
  // LENGTHS-NEXT: 8 : index
  return %byte, %half, %word, %double : index, index, index, index
}

// RUN: isomer run %s --function=tiles --input='dense<[[1, 2], [3, 4]]> : vector<2x2xi64>' | FileCheck %s --match-full-lines --check-prefix=TILES
func.func @tiles(%tile: vector<[2]x[2]xi64>) -> (vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]xi64>, vector<[2]xi64>, vector<[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]xi1>, vector<[2]xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = arm_sme.get_tile : vector<[2]x[2]xi64>
  // TILES: dense<{{.*}}> : vector<2x2xi64>    // poison everywhere
  %zero = arm_sme.zero : vector<[2]x[2]xi64>
  // TILES-NEXT: dense<0> : vector<2x2xi64>
  %1 = arm_sme.copy_tile %tile : vector<[2]x[2]xi64>
  // TILES-NEXT{LITERAL}: dense<[[1, 2], [3, 4]]> : vector<2x2xi64>
  %row = arm_sme.extract_tile_slice %tile[%c1] : vector<[2]xi64> from vector<[2]x[2]xi64>
  // TILES-NEXT: dense<[3, 4]> : vector<2xi64>
  %2 = arm_sme.extract_tile_slice %tile[%c1] layout<vertical> : vector<[2]xi64> from vector<[2]x[2]xi64>
  // TILES-NEXT: dense<[2, 4]> : vector<2xi64>
  %3 = arm_sme.extract_tile_slice %tile[%c2] : vector<[2]xi64> from vector<[2]x[2]xi64>
  // TILES-NEXT: dense<{{.*}}> : vector<2xi64>    // poison everywhere
  %4 = arm_sme.insert_tile_slice %row, %zero[%c0] : vector<[2]xi64> into vector<[2]x[2]xi64>
  // TILES-NEXT{LITERAL}: dense<[[3, 4], [0, 0]]> : vector<2x2xi64>
  %5 = arm_sme.insert_tile_slice %row, %zero[%c0] layout<vertical> : vector<[2]xi64> into vector<[2]x[2]xi64>
  // TILES-NEXT{LITERAL}: dense<[[3, 0], [4, 0]]> : vector<2x2xi64>
  %first = vector.create_mask %c1 : vector<[2]xi1>
  %6 = arm_sve.psel %first, %first[%c1] : vector<[2]xi1>, vector<[2]xi1>
  // TILES-NEXT: dense<false> : vector<2xi1>
  %7 = arm_sve.psel %first, %first[%c2] : vector<[2]xi1>, vector<[2]xi1>
  // TILES-NEXT: dense<[true, false]> : vector<2xi1>
  return %0, %zero, %1, %row, %2, %3, %4, %5, %6, %7 : vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]xi64>, vector<[2]xi64>, vector<[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]xi1>, vector<[2]xi1>
}

// RUN: isomer run %s --function=loads --input='dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>' | FileCheck %s --match-full-lines --check-prefix=LOADS
func.func @loads(%m: memref<?x?xi64>) -> (vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 9 : i64
  %top = vector.create_mask %c1, %c2 : vector<[2]x[2]xi1>
  %first = vector.create_mask %c1 : vector<[2]xi1>
  %tile = arm_sme.tile_load %m[%c0, %c1] : memref<?x?xi64>, vector<[2]x[2]xi64>
  // LOADS{LITERAL}: dense<[[2, 3], [5, 6]]> : vector<2x2xi64>
  %0 = arm_sme.tile_load %m[%c0, %c1] layout<vertical> : memref<?x?xi64>, vector<[2]x[2]xi64>
  // LOADS-NEXT{LITERAL}: dense<[[2, 5], [3, 6]]> : vector<2x2xi64>
  %1 = arm_sme.tile_load %m[%c1, %c0], %pad, %top layout<vertical> : memref<?x?xi64>, vector<[2]x[2]xi64>
  // LOADS-NEXT{LITERAL}: dense<[[4, 9], [5, 9]]> : vector<2x2xi64>
  %2 = arm_sme.load_tile_slice %m[%c0, %c0], %first, %tile, %c1 : memref<?x?xi64>, vector<[2]xi1>, vector<[2]x[2]xi64>
  // LOADS-NEXT{LITERAL}: dense<[[2, 3], [1, 0]]> : vector<2x2xi64>
  %3 = arm_sme.load_tile_slice %m[%c0, %c0], %first, %tile, %c1 layout<vertical> : memref<?x?xi64>, vector<[2]xi1>, vector<[2]x[2]xi64>
  // LOADS-NEXT{LITERAL}: dense<[[2, 1], [5, 0]]> : vector<2x2xi64>
  return %tile, %0, %1, %2, %3 : vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>, vector<[2]x[2]xi64>
}

// RUN: isomer run %s --function=stores --input='dense<0> : tensor<5x2xi64>' --input='dense<[[1, 2], [3, 4]]> : vector<2x2xi64>' | FileCheck %s --match-full-lines --check-prefix=STORES
func.func @stores(%m: memref<?x?xi64>, %tile: vector<[2]x[2]xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %top = vector.create_mask %c1, %c2 : vector<[2]x[2]xi1>
  %first = vector.create_mask %c1 : vector<[2]xi1>
  %both = vector.create_mask %c2 : vector<[2]xi1>
  arm_sme.tile_store %tile, %m[%c0, %c0] : memref<?x?xi64>, vector<[2]x[2]xi64>
  arm_sme.tile_store %tile, %m[%c2, %c0], %top layout<vertical> : memref<?x?xi64>, vector<[2]x[2]xi64>
  arm_sme.store_tile_slice %tile, %c1, %first, %m[%c3, %c1] : memref<?x?xi64>, vector<[2]xi1>, vector<[2]x[2]xi64>
  arm_sme.store_tile_slice %tile, %c1, %both, %m[%c4, %c0] layout<vertical> : memref<?x?xi64>, vector<[2]xi1>, vector<[2]x[2]xi64>
  // STORES{LITERAL}: %m = dense<[[1, 2], [3, 4], [1, 3], [0, 3], [2, 4]]> : tensor<5x2xi64>
  return
}

// RUN: exits 3 isomer run %s --function=strided --random 2>&1 | FileCheck %s --check-prefix=STRIDED
// STRIDED: undefined on this input: a slice is not contiguous in memory
func.func @strided(%m: memref<2x2xi64, strided<[4, 2]>>) {
  %c0 = arith.constant 0 : index
  %0 = arm_sme.tile_load %m[%c0, %c0] : memref<2x2xi64, strided<[4, 2]>>, vector<[2]x[2]xi64>
  return
}

// RUN: exits 3 isomer run %s --function=too_small --random --vscale=2 2>&1 | FileCheck %s --check-prefix=TOO-SMALL
// TOO-SMALL: undefined on this input: an access is out of bounds
func.func @too_small(%m: memref<2x2xi64>) {
  %c0 = arith.constant 0 : index
  %0 = arm_sme.tile_load %m[%c0, %c0] : memref<2x2xi64>, vector<[2]x[2]xi64>
  return
}

// RUN: isomer run %s --function=products --input='dense<[2.0, 3.0]> : vector<2xf64>' --input='dense<[5.0, 7.0]> : vector<2xf64>' | FileCheck %s --match-full-lines --check-prefix=PRODUCTS
func.func @products(%x: vector<[2]xf64>, %y: vector<[2]xf64>) -> (vector<[2]x[2]xf64>, vector<[2]x[2]xf64>, vector<[2]x[2]xf64>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %acc = arith.constant dense<-18014398777917440.0> : vector<[2]x[2]xf64>
  %ones = arith.constant dense<1.0> : vector<[2]x[2]xf64>
  %large = arith.constant dense<134217729.0> : vector<[2]xf64>
  %first = vector.create_mask %c1 : vector<[2]xi1>
  %both = vector.create_mask %c2 : vector<[2]xi1>
  %0 = arm_sme.outerproduct %x, %y : vector<[2]xf64>, vector<[2]xf64>
  // PRODUCTS{LITERAL}: dense<[[10.0, 14.0], [15.0, 21.0]]> : vector<2x2xf64>
  %1 = arm_sme.outerproduct %x, %y kind<sub> acc(%ones) masks(%first, %both) : vector<[2]xf64>, vector<[2]xf64>
  // PRODUCTS-NEXT{LITERAL}: dense<[[-9.0, -13.0], [1.0, 1.0]]> : vector<2x2xf64>
  // (2^27 + 1)^2 - (2^54 + 2^28), rounded once.
  %2 = arm_sme.outerproduct %large, %large acc(%acc) : vector<[2]xf64>, vector<[2]xf64>
  // PRODUCTS-NEXT: dense<1.0> : vector<2x2xf64>
  return %0, %1, %2 : vector<[2]x[2]xf64>, vector<[2]x[2]xf64>, vector<[2]x[2]xf64>
}

// RUN: isomer run %s --function=signs | FileCheck %s --match-full-lines --check-prefix=SIGNS
func.func @signs() -> (vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>) {
  %x = arith.constant dense<-1> : vector<[16]xi8>
  %y = arith.constant dense<-2> : vector<[16]xi8>
  %u = arith.constant dense<-1> : vector<[8]xi16>
  %v = arith.constant dense<3> : vector<[8]xi16>
  %sa2 = arm_sme.smopa_2way %u, %v : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // SIGNS: dense<-6> : vector<4x4xi32>
  %ss2 = arm_sme.smops_2way %u, %v : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<6> : vector<4x4xi32>
  %ua2 = arm_sme.umopa_2way %u, %v : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<393210> : vector<4x4xi32>
  %us2 = arm_sme.umops_2way %u, %v : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<-393210> : vector<4x4xi32>
  %sa4 = arm_sme.smopa_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<8> : vector<4x4xi32>
  %ss4 = arm_sme.smops_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<-8> : vector<4x4xi32>
  %ua4 = arm_sme.umopa_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<259080> : vector<4x4xi32>
  %us4 = arm_sme.umops_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<-259080> : vector<4x4xi32>
  %sua4 = arm_sme.sumopa_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<-1016> : vector<4x4xi32>
  %sus4 = arm_sme.sumops_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<1016> : vector<4x4xi32>
  %usa4 = arm_sme.usmopa_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<-2040> : vector<4x4xi32>
  %uss4 = arm_sme.usmops_4way %x, %y : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // SIGNS-NEXT: dense<2040> : vector<4x4xi32>
  return %sa2, %ss2, %ua2, %us2, %sa4, %ss4, %ua4, %us4, %sua4, %sus4, %usa4, %uss4 : vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>, vector<[4]x[4]xi32>
}

// RUN: isomer run %s --function=lanes --input='dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi16>' --input='dense<[1, 10, 100, 1000, 1, 1, 1, 1]> : vector<8xi16>' | FileCheck %s --match-full-lines --check-prefix=LANES
func.func @lanes(%x: vector<[8]xi16>, %y: vector<[8]xi16>) -> (vector<[2]x[2]xi64>, vector<[2]x[2]xi64>) {
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %acc = arith.constant dense<10000> : vector<[2]x[2]xi64>
  %five = vector.create_mask %c5 : vector<[8]xi1>
  %seven = vector.create_mask %c7 : vector<[8]xi1>
  %0 = arm_sme.smopa_4way %x, %y : vector<[8]xi16>, vector<[8]xi16> into vector<[2]x[2]xi64>
  // LANES{LITERAL}: dense<[[4321, 10], [8765, 26]]> : vector<2x2xi64>
  %1 = arm_sme.smopa_4way %x, %y acc(%acc) masks(%five, %seven) : vector<[8]xi16>, vector<[8]xi16> into vector<[2]x[2]xi64>
  // LANES-NEXT{LITERAL}: dense<[[14321, 10006], [10005, 10005]]> : vector<2x2xi64>
  return %0, %1 : vector<[2]x[2]xi64>, vector<[2]x[2]xi64>
}

// RUN: isomer run %s --function=halves --input='dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 0x7C00]> : vector<8xf16>' | FileCheck %s --match-full-lines --check-prefix=HALVES
func.func @halves(%y: vector<[8]xf16>) -> (vector<[4]x[4]xf32>, vector<[4]xf32>, vector<[4]xf32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %ones = arith.constant dense<1.0> : vector<[8]xf16>
  %acc = arith.constant dense<16777216.0> : vector<[4]x[4]xf32>
  %first = vector.create_mask %c1 : vector<[8]xi1>
  %all = vector.create_mask %c8 : vector<[8]xi1>
  // The products are summed first: 2^24 + 1 would round back to 2^24.
  %sum = arm_sme.fmopa_2way %ones, %ones acc(%acc) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  %0 = arith.subf %sum, %acc : vector<[4]x[4]xf32>
  // HALVES: dense<2.0> : vector<4x4xf32>
  // An inactive lane times infinity is NaN, unless no term is active.
  %part = arm_sme.fmops_2way %ones, %y masks(%first, %all) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  %nan = arith.cmpf uno, %part, %part : vector<[4]x[4]xf32>
  %shown = arith.select %nan, %0, %part : vector<[4]x[4]xi1>, vector<[4]x[4]xf32>
  %1 = vector.extract %shown[0] : vector<[4]xf32> from vector<[4]x[4]xf32>
  // HALVES-NEXT: dense<[-1.0, -3.0, -5.0, 2.0]> : vector<4xf32>
  %2 = vector.extract %shown[1] : vector<[4]xf32> from vector<[4]x[4]xf32>
  // HALVES-NEXT: dense<0.0> : vector<4xf32>
  return %0, %1, %2 : vector<[4]x[4]xf32>, vector<[4]xf32>, vector<[4]xf32>
}

// The columns sum 1 + 2^-100, 1 - 2^-100, two subnormals and two largest values.
// RUN: isomer run %s --function=to_odd --input='dense<[1.0, 0x0D80, 1.0, 0x8D80, 0x0040, 0x0040, 0x7F7F, 0x7F7F]> : vector<8xbf16>' | FileCheck %s --match-full-lines --check-prefix=TO-ODD
func.func @to_odd(%y: vector<[8]xbf16>) -> vector<[4]xi32> {
  %ones = arith.constant dense<1.0> : vector<[8]xbf16>
  %sum = arm_sme.fmopa_2way %ones, %y : vector<[8]xbf16>, vector<[8]xbf16> into vector<[4]x[4]xf32>
  %row = vector.extract %sum[0] : vector<[4]xf32> from vector<[4]x[4]xf32>
  // 0x3F800001, 0x3F7FFFFF, zero and infinity.
  %0 = vector.bitcast %row : vector<[4]xf32> to vector<[4]xi32>
  // TO-ODD: dense<[1065353217, 1065353215, 0, 2139095040]> : vector<4xi32>
  return %0 : vector<[4]xi32>
}

// RUN: isomer verify %s --function=transposed_store --passes='--convert-vector-to-arm-sme --convert-arm-sme-to-scf' 2>&1 | FileCheck %s --check-prefix=TRANSPOSED-STORE
// TRANSPOSED-STORE: @transposed_store is proved
func.func @transposed_store(%m: memref<?x?xi64>, %i: index, %tile: vector<[2]x[2]xi64>) {
  vector.transfer_write %tile, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (j, i)>, in_bounds = [true, true]} : vector<[2]x[2]xi64>, memref<?x?xi64>
  return
}

// Fusion rounds in another order.
// RUN: exits 1 isomer verify %s --function=fusion --passes='func.func(arm-sme-outer-product-fusion)'
// RUN: isomer verify %s --function=fusion --passes='func.func(arm-sme-outer-product-fusion)' --fp=relaxed 2>&1 | FileCheck %s --check-prefix=FUSION
// FUSION: @fusion is proved
func.func @fusion(%x: vector<[4]xf16>, %y: vector<[4]xf16>, %acc: vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32> {
  %u = arith.extf %x : vector<[4]xf16> to vector<[4]xf32>
  %v = arith.extf %y : vector<[4]xf16> to vector<[4]xf32>
  %0 = arm_sme.outerproduct %u, %v acc(%acc) : vector<[4]xf32>, vector<[4]xf32>
  %1 = arm_sme.outerproduct %v, %u acc(%0) : vector<[4]xf32>, vector<[4]xf32>
  return %1 : vector<[4]x[4]xf32>
}
