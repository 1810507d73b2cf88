// The lowering uses fmaximum.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%best: memref<4xf32>, %slot: index, %x: f32) -> f32 {
  %old = memref.atomic_rmw maximumf %x, %best[%slot] : (f32, memref<4xf32>) -> f32
  return %old : f32
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<4xf32>, %arg1: index, %arg2: f32) -> f32 {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %3 = llvm.getelementptr %2[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %4 = llvm.atomicrmw fmaximum %3, %arg2 acq_rel : !llvm.ptr, f32
    return %4 : f32
  }
}
