// An unordered sum in memory does not excuse a wrong integer result.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: result 0

//--- before.mlir
func.func @f(%a: memref<4xf32>, %sum: memref<f32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %x = memref.load %a[%i] : memref<4xf32>
    %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
  }
  %k = arith.constant 2 : i32
  %h = arith.divsi %n, %k : i32
  return %h : i32
}

//--- after.mlir
func.func @f(%a: memref<4xf32>, %sum: memref<f32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %x = memref.load %a[%i] : memref<4xf32>
    %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
  }
  %k = arith.constant 1 : i32
  %h = arith.shrsi %n, %k : i32
  return %h : i32
}
