// AFTER promises a range that its argument need not have.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: poison

//--- before.mlir
func.func @f(%x: i32) -> i1 {
  %k = arith.constant 10 : i32
  %r = arith.cmpi ult, %x, %k : i32
  return %r : i1
}

//--- after.mlir
func.func @f(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 10>}) -> i1 {
  %k = arith.constant 10 : i32
  %r = arith.cmpi ult, %x, %k : i32
  return %r : i1
}
