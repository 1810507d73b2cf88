// x to the power 0.5 becomes sqrt(x), which is NaN at -inf.
// Note: takes powf to follow C pow.
// AFTER is from --math-expand-ops.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: f32) -> f32 {
  %p = arith.constant 0.5 : f32
  %r = math.powf %x, %p : f32
  return %r : f32
}

//--- after.mlir
module {
  func.func @f(%arg0: f32) -> f32 {
    %0 = math.sqrt %arg0 : f32
    return %0 : f32
  }
}
