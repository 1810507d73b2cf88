// Float addition is not associative.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %x, %y  : f32
  %r = arith.addf %t, %z  : f32
  return %r : f32
}

//--- after.mlir
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %y, %z  : f32
  %r = arith.addf %x, %t  : f32
  return %r : f32
}
