// log(x + sqrt(x*x + 1)) cancels to log(0) for a moderately large negative x.
// AFTER is from --math-expand-ops.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: f32) -> f32 {
  %r = math.asinh %x : f32
  return %r : f32
}

//--- after.mlir
module {
  func.func @f(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    %0 = arith.mulf %arg0, %arg0 : f32
    %1 = arith.addf %0, %cst : f32
    %2 = math.sqrt %1 : f32
    %3 = arith.addf %arg0, %2 : f32
    %4 = math.log %3 : f32
    return %4 : f32
  }
}
