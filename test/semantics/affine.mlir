// The affine dialect.

// RUN: isomer run %s --function=loop --input='dense<0>' --input=-3 --input=9 | FileCheck %s --check-prefix=LOOP
// LOOP: 3 : index
// LOOP-NEXT: %m = dense<[-1, 0, 1, 0, 0, 0]>
func.func @loop(%m: memref<6xindex>, %low: index, %high: index) -> index {
  %c0 = arith.constant 0 : index
  %r = affine.for %i = max affine_map<()[s] -> (s, -1)>()[%low] to min affine_map<()[s] -> (s, 4)>()[%high] step 2
      iter_args(%s = %c0) -> index {
    affine.if affine_set<(d) : (2 - d >= 0, d mod 2 - 1 == 0)>(%i) {
      affine.store %i, %m[%i + 1] : memref<6xindex>
    }
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return %r : index
}

// RUN: isomer run %s --function=parallel --input='dense<[[3, -1], [7, 2]]>' | FileCheck %s --check-prefix=PARALLEL
// PARALLEL: -42 : i32
// PARALLEL-NEXT: 11 : i32
// PARALLEL-NEXT: 2 : i32
func.func @parallel(%m: memref<2x2xi32>) -> (i32, i32, i32) {
  %r:3 = affine.parallel (%i, %j) = (0, 0) to (2, 2) reduce ("muli", "addi", "andi") -> (i32, i32, i32) {
    %v = affine.load %m[%i, %j] : memref<2x2xi32>
    affine.yield %v, %v, %v : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// RUN: isomer run %s --function=indices --input=-7 | FileCheck %s --check-prefix=INDICES
// INDICES: -1 : index
// INDICES-NEXT: 1 : index
// INDICES-NEXT: 3 : index
// INDICES-NEXT: -7 : index
func.func @indices(%i: index) -> (index, index, index, index) {
  %r:3 = affine.delinearize_index %i into (3, 5) : index, index, index
  %back = affine.linearize_index disjoint [%r#0, %r#1, %r#2] by (3, 5) : index
  return %r#0, %r#1, %r#2, %back : index, index, index, index
}

// RUN: isomer run %s --function=vectors --input='dense<[[1, 2, 3], [4, 5, 6]]>' --input=1 | FileCheck %s --check-prefix=VECTORS
// VECTORS{LITERAL}: %m = dense<[[5, 6, 3], [4, 5, 6]]>
// RUN: exits 3 isomer run %s --function=vectors --input='dense<0>' --input=2 2>&1 | FileCheck %s --check-prefix=PAST
// PAST: out of bounds in affine.vector_load
func.func @vectors(%m: memref<2x3xi8>, %j: index) {
  %v = affine.vector_load %m[1, symbol(%j)] : memref<2x3xi8>, vector<2xi8>
  affine.vector_store %v, %m[0, 0] : memref<2x3xi8>, vector<2xi8>
  return
}
