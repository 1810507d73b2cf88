// Both operations carry contract, which allows skipping the intermediate
// rounding.
// AFTER is from --math-uplift-to-fma.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %m = arith.mulf %x, %y fastmath<contract> : f32
  %r = arith.addf %m, %z fastmath<contract> : f32
  return %r : f32
}

//--- after.mlir
module {
  func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
    %0 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
    return %0 : f32
  }
}
