// A parallel loop may take its trips in any order.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/sequential.mlir %t/parallel.mlir | FileCheck %s
// CHECK: @calls is different
// CHECK: @tickets is different
// CHECK: @subtracts is unknown: AFTER depends on the order

// RUN: isomer check %t/parallel.mlir %t/sequential.mlir --require=proved

// Another order than the one that isomer takes is no counterexample.
// RUN: exits 3 isomer verify %t/parallel.mlir --function=calls --passes=--scf-parallel-loop-tiling=parallel-loop-tile-sizes=2,2 | FileCheck %s --check-prefix=TILED
// TILED: @calls is unknown

//--- sequential.mlir
func.func private @use(index)
func.func @calls() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      func.call @use(%j) : (index) -> ()
    }
  }
  return
}
func.func @tickets(%next: memref<i8>, %out: memref<4xi8>) {
  %one = arith.constant 1 : i8
  affine.for %i = 0 to 4 {
    %own = memref.atomic_rmw addi %one, %next[] : (i8, memref<i8>) -> i8
    affine.store %own, %out[%i] : memref<4xi8>
  }
  return
}
func.func @subtracts(%x: index) -> index {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> index {
    %t = arith.subi %s, %i : index
    affine.yield %t : index
  }
  return %r : index
}

//--- parallel.mlir
func.func private @use(index)
func.func @calls() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c4) step (%c1, %c1) {
    func.call @use(%j) : (index) -> ()
  }
  return
}
func.func @tickets(%next: memref<i8>, %out: memref<4xi8>) {
  %one = arith.constant 1 : i8
  affine.parallel (%i) = (0) to (4) {
    %own = memref.atomic_rmw addi %one, %next[] : (i8, memref<i8>) -> i8
    affine.store %own, %out[%i] : memref<4xi8>
  }
  return
}
func.func @subtracts(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%x) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %t = arith.subi %a, %b : index
      scf.reduce.return %t : index
    }
  }
  return %r : index
}
