// Vector ops that combine elements.

// RUN: isomer run %s --function=integers | FileCheck %s --match-full-lines --check-prefix=INTEGERS
func.func @integers() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %x = arith.constant dense<[6, -2, 3]> : vector<3xi8>
  %ten = arith.constant 10 : i8
  %add = vector.reduction <add>, %x : vector<3xi8> into i8
  // INTEGERS: 7 : i8
  %mul = vector.reduction <mul>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: -36 : i8
  %minsi = vector.reduction <minsi>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: -2 : i8
  %minui = vector.reduction <minui>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: 3 : i8
  %maxsi = vector.reduction <maxsi>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: 6 : i8
  %maxui = vector.reduction <maxui>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: -2 : i8
  %and = vector.reduction <and>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: 2 : i8
  %or = vector.reduction <or>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: -1 : i8
  %xor = vector.reduction <xor>, %x : vector<3xi8> into i8
  // INTEGERS-NEXT: -5 : i8
  %0 = vector.reduction <add>, %x, %ten : vector<3xi8> into i8
  // INTEGERS-NEXT: 17 : i8
  return %add, %mul, %minsi, %minui, %maxsi, %maxui, %and, %or, %xor, %0 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// RUN: isomer run %s --function=floats | FileCheck %s --match-full-lines --check-prefix=FLOATS
func.func @floats() -> (f16, f16, vector<2xi1>, f16, f16) {
  %x = arith.constant dense<[2.0, 0x7E00, -3.0]> : vector<3xf16>
  %zeros = arith.constant dense<-0.0> : vector<2xf16>
  %0 = vector.reduction <maxnumf>, %x : vector<3xf16> into f16
  // FLOATS: 2.0 : f16
  %1 = vector.reduction <minnumf>, %x : vector<3xf16> into f16
  // FLOATS-NEXT: -3.0 : f16
  %2 = vector.reduction <maximumf>, %x : vector<3xf16> into f16
  %3 = vector.reduction <minimumf>, %x : vector<3xf16> into f16
  %both = vector.from_elements %2, %3 : vector<2xf16>
  %4 = arith.cmpf uno, %both, %both : vector<2xf16>
  // FLOATS-NEXT: dense<true> : vector<2xi1>
  %5 = vector.reduction <add>, %zeros : vector<2xf16> into f16
  // FLOATS-NEXT: -0.0 : f16
  %6 = vector.reduction <maxnumf>, %x fastmath<nnan> : vector<3xf16> into f16
  // FLOATS-NEXT: #ub.poison
  return %0, %1, %4, %5, %6 : f16, f16, vector<2xi1>, f16, f16
}

// RUN: isomer run %s --function=dimensions | FileCheck %s --match-full-lines --check-prefix=DIMENSIONS
func.func @dimensions() -> (vector<2xi8>, i8, vector<2xi8>, vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %acc = arith.constant dense<[10, 20]> : vector<2xi8>
  %one = arith.constant 1 : i8
  %0 = vector.multi_reduction <add>, %x, %acc [1] : vector<2x3xi8> to vector<2xi8>
  // DIMENSIONS: dense<[16, 35]> : vector<2xi8>
  %1 = vector.multi_reduction <maxsi>, %x, %one [0, 1] : vector<2x3xi8> to i8
  // DIMENSIONS-NEXT: 6 : i8
  %2 = vector.multi_reduction <add>, %acc, %acc [] : vector<2xi8> to vector<2xi8>
  // DIMENSIONS-NEXT: dense<[20, 40]> : vector<2xi8>
  %3:2 = vector.scan <add>, %x, %acc {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  // DIMENSIONS-NEXT{LITERAL}: dense<[[1, 3, 6], [4, 9, 15]]> : vector<2x3xi8>
  // DIMENSIONS-NEXT: dense<[6, 15]> : vector<2xi8>
  %4:2 = vector.scan <add>, %x, %acc {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  // DIMENSIONS-NEXT{LITERAL}: dense<[[10, 11, 13], [20, 24, 29]]> : vector<2x3xi8>
  // DIMENSIONS-NEXT: dense<[13, 29]> : vector<2xi8>
  return %0, %1, %2, %3#0, %3#1, %4#0, %4#1 : vector<2xi8>, i8, vector<2xi8>, vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>
}

#lhs = affine_map<(i, j, k) -> (i, k)>
#rhs = affine_map<(i, j, k) -> (k, j)>
#transposed = {indexing_maps = [#lhs, #rhs, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
#largest = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>}

// RUN: isomer run %s --function=products | FileCheck %s --match-full-lines --check-prefix=PRODUCTS
func.func @products() -> (vector<2x2xi32>, i32, vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>) {
  %x = arith.constant dense<[[1, 2], [3, -4]]> : vector<2x2xi8>
  %y = arith.constant dense<[[100, 0], [1, 10]]> : vector<2x2xi8>
  %acc = arith.constant dense<1000> : vector<2x2xi32>
  %u = arith.constant dense<[2, 3]> : vector<2xi32>
  %v = arith.constant dense<[500, 1]> : vector<2xi32>
  %seven = arith.constant 7 : i32
  %0 = vector.contract #transposed %x, %y, %acc : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>
  // PRODUCTS{LITERAL}: dense<[[1102, 1296], [1020, 960]]> : vector<2x2xi32>
  %1 = vector.contract #largest %u, %u, %seven : vector<2xi32>, vector<2xi32> into i32
  // PRODUCTS-NEXT: 9 : i32
  %2 = vector.outerproduct %u, %v : vector<2xi32>, vector<2xi32>
  // PRODUCTS-NEXT{LITERAL}: dense<[[1000, 2], [1500, 3]]> : vector<2x2xi32>
  %3 = vector.outerproduct %u, %v, %acc {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<2xi32>
  // PRODUCTS-NEXT{LITERAL}: dense<[[1000, 1000], [1500, 1000]]> : vector<2x2xi32>
  %4 = vector.outerproduct %u, %seven, %v : vector<2xi32>, i32
  // PRODUCTS-NEXT: dense<[514, 22]> : vector<2xi32>
  return %0, %1, %2, %3, %4 : vector<2x2xi32>, i32, vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>
}

// 4097 * 4097 is 16785409, which f32 does not hold.
// RUN: isomer run %s --function=fused | FileCheck %s --match-full-lines --check-prefix=FUSED
func.func @fused() -> (vector<1xf32>, vector<1xf32>) {
  %x = arith.constant dense<4097.0> : vector<1xf32>
  %z = arith.constant dense<-16785408.0> : vector<1xf32>
  %y = arith.constant 4097.0 : f32
  %0 = vector.fma %x, %x, %z : vector<1xf32>
  // FUSED: dense<1.0> : vector<1xf32>
  %1 = vector.outerproduct %x, %y, %z : vector<1xf32>, f32
  // FUSED-NEXT: dense<1.0> : vector<1xf32>
  return %0, %1 : vector<1xf32>, vector<1xf32>
}

// RUN: isomer run %s --function=masked | FileCheck %s --match-full-lines --check-prefix=MASKED
func.func @masked() -> (i32, vector<2xi32>, vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>) {
  %x = arith.constant dense<[[1, 2], [3, -4]]> : vector<2x2xi8>
  %y = arith.constant dense<[[100, 0], [1, 10]]> : vector<2x2xi8>
  %acc = arith.constant dense<1000> : vector<2x2xi32>
  %u = arith.constant dense<[2, 3]> : vector<2xi32>
  %v = arith.constant dense<[500, 1]> : vector<2xi32>
  %seven = arith.constant 7 : i32
  %second = arith.constant dense<[false, true]> : vector<2xi1>
  %corner = vector.constant_mask [1, 1] : vector<2x2xi1>
  %steps = vector.constant_mask [1, 2, 1] : vector<2x2x2xi1>
  %0 = vector.mask %second { vector.reduction <mul>, %u, %seven : vector<2xi32> into i32 } : vector<2xi1> -> i32
  // MASKED: 21 : i32
  %1 = vector.mask %corner { vector.multi_reduction <add>, %acc, %u [0] : vector<2x2xi32> to vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  // MASKED-NEXT: dense<[1002, 3]> : vector<2xi32>
  %2 = vector.mask %steps { vector.contract #transposed %x, %y, %acc : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32> } : vector<2x2x2xi1> -> vector<2x2xi32>
  // MASKED-NEXT{LITERAL}: dense<[[1100, 1000], [1000, 1000]]> : vector<2x2xi32>
  %3 = vector.mask %corner { vector.outerproduct %u, %v, %acc : vector<2xi32>, vector<2xi32> } : vector<2x2xi1> -> vector<2x2xi32>
  // MASKED-NEXT{LITERAL}: dense<[[2000, 1000], [1000, 1000]]> : vector<2x2xi32>
  %4 = vector.mask %second { vector.outerproduct %u, %seven : vector<2xi32>, i32 } : vector<2xi1> -> vector<2xi32>
  // MASKED-NEXT: dense<[{{.*}}, 21]> : vector<2xi32>    // poison at [0]
  return %0, %1, %2, %3, %4 : i32, vector<2xi32>, vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>
}

// RUN: isomer verify %s --function=any_order --passes='func.func(lower-vector-multi-reduction)' 2>&1 | FileCheck %s --check-prefix=ANY-ORDER
// ANY-ORDER: @any_order is proved
func.func @any_order(%x: vector<2x3xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.multi_reduction <add>, %x, %acc [1] : vector<2x3xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}
