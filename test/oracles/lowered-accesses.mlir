// Right lowerings of accesses at the edge of what is defined.

// RUN: isomer verify %s --function=copy --passes=--finalize-memref-to-llvm --timeout=5
func.func @copy(%bytes: memref<16xi8>, %words: memref<4xi32>, %shift: index) {
  %view = memref.view %bytes[%shift][] : memref<16xi8> to memref<4xi32>
  memref.copy %view, %words : memref<4xi32> to memref<4xi32>
  return
}

// No lane moves if %j is past the end, but %i is still promised to be in bounds.
// RUN: isomer verify %s --function=promise --passes=--convert-vector-to-scf --timeout=5
func.func @promise(%m: memref<?x?xf32>, %v: vector<1x1xf32>, %i: index, %j: index) {
  vector.transfer_write %v, %m[%i, %j] {in_bounds = [true, false]} : vector<1x1xf32>, memref<?x?xf32>
  return
}

// RUN: isomer verify %s --function=masked --passes=--canonicalize --timeout=5
func.func @masked(%t: tensor<?x?xi8>, %v: vector<3xi8>, %i: index, %j: index) -> tensor<?x?xi8> {
  %all = vector.constant_mask [3] : vector<3xi1>
  %r = vector.mask %all { vector.transfer_write %v, %t[%i, %j] : vector<3xi8>, tensor<?x?xi8> } : vector<3xi1> -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
