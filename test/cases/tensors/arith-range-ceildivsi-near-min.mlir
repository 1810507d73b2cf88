// Range inference flips the sign of the quotient for the minimum dividend and
// so omits -64.
// AFTER is from --int-range-optimizations.
// Reported in https://github.com/llvm/llvm-project/pull/214637
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: i8) -> i1 {
  %d = arith.constant 2 : i8
  %z = arith.constant -63 : i8
  %q = arith.ceildivsi %x, %d : i8
  %r = arith.cmpi slt, %q, %z : i8
  return %r : i1
}

//--- after.mlir
module {
  func.func @f(%arg0: i8) -> i1 {
    %false = arith.constant false
    return %false : i1
  }
}
