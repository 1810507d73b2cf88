// A tile-sized splat of -0.0 becomes arm_sme.zero, which is +0.0.
// AFTER is from --convert-arith-to-arm-sme.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32> {
  %z = arith.constant dense<-0.0> : vector<[4]x[4]xf32>
  %r = arith.mulf %x, %z : vector<[4]x[4]xf32>
  return %r : vector<[4]x[4]xf32>
}

//--- after.mlir
module {
  func.func @f(%arg0: vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32> {
    %0 = arm_sme.zero : vector<[4]x[4]xf32>
    %1 = arith.mulf %arg0, %0 : vector<[4]x[4]xf32>
    return %1 : vector<[4]x[4]xf32>
  }
}
