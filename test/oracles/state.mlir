// The module's state counts whether or not a function names it.

// RUN: split-file %s %t
// RUN: sed 's/dense<7>/dense<8>/' %t/state.mlir > %t/variable.mlir
// RUN: exits 3 isomer check %t/state.mlir %t/variable.mlir --function=pure | FileCheck %s --check-prefix=VARIABLE
// VARIABLE: @pure is unknown: AFTER changes @count

// RUN: sed 's/dense<5>/dense<6>/' %t/state.mlir > %t/constant.mlir
// RUN: exits 1 isomer check %t/state.mlir %t/constant.mlir --function=pure | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: the initial value of @table

// RUN: sed '/@cache :/s/dense<0>/dense<1>/' %t/state.mlir > %t/private.mlir
// RUN: exits 1 isomer check %t/state.mlir %t/private.mlir --function=reset | grep 'the initial value of @cache'

// A callee may call @reset, so the load does not give what was stored.
// RUN: sed 's/return %%v/return %%x/' %t/state.mlir > %t/forwarded.mlir
// RUN: exits 1 isomer check %t/state.mlir %t/forwarded.mlir --function=cached | FileCheck %s --check-prefix=CALLBACK
// CALLBACK: @cached is different

// Nothing reads @unread.
// RUN: grep -v 'store %%y' %t/state.mlir > %t/dead.mlir
// RUN: isomer check %t/state.mlir %t/dead.mlir --function=log | FileCheck %s --check-prefix=DEAD
// DEAD: @log is proved

// `verify` names elided constants apart, so that no pass takes two for one.
// RUN: isomer verify %t/elided.mlir --passes=canonicalize,cse,convert-elementwise-to-linalg | FileCheck %s --check-prefix=ELIDED
// ELIDED: @scaled is proved
// RUN: exits 3 isomer check %t/elided.mlir %t/elided.mlir

//--- state.mlir
tosa.variable @count = dense<7> : tensor<i32>
memref.global constant @table : memref<2xi32> = dense<5>
memref.global "private" @cache : memref<i32> = dense<0>
memref.global "private" @unread : memref<i32> = dense<0>
func.func private @other()

func.func @pure(%x: i32) -> i32 {
  return %x : i32
}

func.func @reset(%x: i32) {
  %g = memref.get_global @cache : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}

func.func @cached(%x: i32) -> i32 {
  %g = memref.get_global @cache : memref<i32>
  memref.store %x, %g[] : memref<i32>
  call @other() : () -> ()
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}

func.func @log(%y: i32) -> i32 {
  %g = memref.get_global @unread : memref<i32>
  memref.store %y, %g[] : memref<i32>
  return %y : i32
}

//--- elided.mlir
func.func @scaled(%x: tensor<4xf32>) -> tensor<4xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %b = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %p = arith.mulf %x, %w : tensor<4xf32>
  %r = arith.addf %p, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}
