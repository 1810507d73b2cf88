// Widening to index and narrowing back loses nothing.
// AFTER is from --canonicalize.
// Reported in https://github.com/llvm/llvm-project/pull/189042
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%x: i16) -> i16 {
  %k = arith.index_cast %x : i16 to index
  %r = arith.index_cast %k : index to i16
  return %r : i16
}

//--- after.mlir
module {
  func.func @f(%arg0: i16) -> i16 {
    return %arg0 : i16
  }
}
