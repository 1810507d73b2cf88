// exp(y * log(x)) gives NaN for a negative base with an integral exponent.
// Note: upstream dropped negative bases on purpose in pull 126338; the op
// documentation has no such limit.
// AFTER is from --math-expand-ops.
// Reported in https://github.com/llvm/llvm-project/pull/193231
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: f32) -> f32 {
  %p = arith.constant 4.0 : f32
  %r = math.powf %x, %p : f32
  return %r : f32
}

//--- after.mlir
module {
  func.func @f(%arg0: f32) -> f32 {
    %cst = arith.constant 4.000000e+00 : f32
    %0 = math.log %arg0 : f32
    %1 = arith.mulf %0, %cst : f32
    %2 = math.exp %1 : f32
    return %2 : f32
  }
}
