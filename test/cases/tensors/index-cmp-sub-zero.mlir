// (x - y) < 0 becomes x < y although the subtraction wraps.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: index, %y: index) -> i1 {
  %z = index.constant 0
  %k = index.sub %x, %y
  %r = index.cmp slt(%k, %z)
  return %r : i1
}

//--- after.mlir
module {
  func.func @f(%arg0: index, %arg1: index) -> i1 {
    %0 = index.cmp slt(%arg0, %arg1)
    return %0 : i1
  }
}
