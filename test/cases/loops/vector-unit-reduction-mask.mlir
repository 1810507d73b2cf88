// When a unit reduction is simplified, disabled lanes take the input instead of
// the accumulator.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: vector<2x1xi32>, %c: vector<2xi32>, %m: vector<2x1xi1>) -> vector<2xi32> {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [1] : vector<2x1xi32> to vector<2xi32> } : vector<2x1xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<2x1xi32>, %arg1: vector<2xi32>, %arg2: vector<2x1xi1>) -> vector<2xi32> {
    %0 = vector.shape_cast %arg2 : vector<2x1xi1> to vector<2xi1>
    %1 = vector.shape_cast %arg0 : vector<2x1xi32> to vector<2xi32>
    %2 = arith.addi %arg1, %1 : vector<2xi32>
    %3 = arith.select %0, %2, %1 : vector<2xi1>, vector<2xi32>
    return %3 : vector<2xi32>
  }
}
