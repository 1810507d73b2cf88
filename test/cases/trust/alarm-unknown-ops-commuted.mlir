// Nothing is known of the op, so nothing shows that the results differ.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f --allow-unregistered-dialect | FileCheck %s
// CHECK: @f is unsupported
// CHECK: mine.add

//--- before.mlir
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = "mine.add"(%x, %y) : (i32, i32) -> i32
  return %r : i32
}

//--- after.mlir
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = "mine.add"(%y, %x) : (i32, i32) -> i32
  return %r : i32
}
