// A slice is taken from the inserted vector although its unsliced trailing
// dimension extends past it.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%s: i32, %b: vector<2x3xi32>) -> vector<1x3xi32> {
  %ka = vector.broadcast %s : i32 to vector<2x2xi32>
  %k = vector.insert_strided_slice %ka, %b {offsets = [0, 0], strides = [1, 1]} : vector<2x2xi32> into vector<2x3xi32>
  %r = vector.extract_strided_slice %k {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi32> to vector<1x3xi32>
  return %r : vector<1x3xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: i32, %arg1: vector<2x3xi32>) -> vector<1x3xi32> {
    %0 = vector.broadcast %arg0 : i32 to vector<1x3xi32>
    return %0 : vector<1x3xi32>
  }
}
