// The source permits it.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %x, %y fastmath<reassoc> : f32
  %r = arith.addf %t, %z fastmath<reassoc> : f32
  return %r : f32
}

//--- after.mlir
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %y, %z fastmath<reassoc> : f32
  %r = arith.addf %x, %t fastmath<reassoc> : f32
  return %r : f32
}
