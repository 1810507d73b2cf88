// Z3 4.8 did not bit-blast even the f32 form in 20 s; ordering the operands
// settles it.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: f64, %y: f64) -> f64 {
  %r = arith.addf %x, %y : f64
  return %r : f64
}

//--- after.mlir
func.func @f(%x: f64, %y: f64) -> f64 {
  %r = arith.addf %y, %x : f64
  return %r : f64
}
