// An unsigned cast from index to i16 and back is removed although it truncates.
// AFTER is from --canonicalize.
// Reported in https://github.com/llvm/llvm-project/issues/90238
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: index) -> index {
  %k = arith.index_castui %x : index to i16
  %r = arith.index_castui %k : i16 to index
  return %r : index
}

//--- after.mlir
module {
  func.func @f(%arg0: index) -> index {
    return %arg0 : index
  }
}
