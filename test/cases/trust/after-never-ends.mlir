// A loop is rotated without its guard, and never ends for a count of 0.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unknown
// CHECK: AFTER runs out of fuel, and BEFORE does not, with %n = 0

//--- before.mlir
func.func @f(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %t = arith.addf %s, %x : f32
    scf.yield %t : f32
  }
  return %r : f32
}

//--- after.mlir
func.func @f(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%i = %c0, %s = %x) : (index, f32) -> (index, f32) {
    %t = arith.addf %s, %x : f32
    %j = arith.addi %i, %c1 : index
    %go = arith.cmpi ne, %j, %n : index
    scf.condition(%go) %j, %t : index, f32
  } do {
  ^bb0(%i: index, %s: f32):
    scf.yield %i, %s : index, f32
  }
  return %r#1 : f32
}
