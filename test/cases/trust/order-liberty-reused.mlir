// Prints move into a parallel loop that already depends on its order.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%a: memref<4xf32>, %sum: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %x = memref.load %a[%i] : memref<4xf32>
    %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
  }
  scf.for %i = %c0 to %c4 step %c1 {
    vector.print %i : index
  }
  return
}

//--- after.mlir
func.func @f(%a: memref<4xf32>, %sum: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %x = memref.load %a[%i] : memref<4xf32>
    %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
    vector.print %i : index
  }
  return
}
