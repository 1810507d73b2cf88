// A private function is specialised to its only caller.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is proved
// CHECK: its callers do not pass

//--- before.mlir
func.func private @f(%x: i32, %k: i32) -> i32 {
  %r = arith.muli %x, %k : i32
  return %r : i32
}
func.func @entry(%x: i32) -> i32 {
  %k = arith.constant 3 : i32
  %r = call @f(%x, %k) : (i32, i32) -> i32
  return %r : i32
}

//--- after.mlir
module {
  func.func private @f(%arg0: i32, %arg1: i32) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.muli %arg0, %c3_i32 : i32
    return %0 : i32
  }
  func.func @entry(%arg0: i32) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %0 = call @f(%arg0, %c3_i32) : (i32, i32) -> i32
    return %0 : i32
  }
}
