// AFTER adds an outer bound that the index need not keep.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is different
// CHECK: poison

//--- before.mlir
func.func @f(%x: index) -> (index, index) {
  %r:2 = affine.delinearize_index %x into (8) : index, index
  return %r#0, %r#1 : index, index
}

//--- after.mlir
func.func @f(%x: index) -> (index, index) {
  %r:2 = affine.delinearize_index %x into (1, 8) : index, index
  return %r#0, %r#1 : index, index
}
