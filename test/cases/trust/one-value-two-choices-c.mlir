// `s < s` is false in any order, but AFTER sums twice, in two orders.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unknown

//--- before.mlir
func.func @f(%v: vector<4xf32>) -> i1 {
  %s = vector.reduction <add>, %v : vector<4xf32> into f32
  %r = arith.cmpf olt, %s, %s : f32
  return %r : i1
}

//--- after.mlir
func.func @f(%v: vector<4xf32>) -> i1 {
  %e:4 = vector.to_elements %v : vector<4xf32>
  %ab = arith.addf %e#0, %e#1 : f32
  %abc = arith.addf %ab, %e#2 : f32
  %s1 = arith.addf %abc, %e#3 : f32
  %cd = arith.addf %e#2, %e#3 : f32
  %s2 = arith.addf %ab, %cd : f32
  %r = arith.cmpf olt, %s1, %s2 : f32
  return %r : i1
}
