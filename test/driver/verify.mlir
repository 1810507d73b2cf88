// RUN: exits 2 isomer verify %s --passes='sccp,canonicalize,symbol-dce' 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t

// CHECK: @untouched is unchanged
func.func @untouched(%x: i8) -> i8 { return %x : i8 }

// Its callee changes, so it is checked.
// CHECK: @caller is proved
func.func @caller(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %y = call @specialised(%x, %two) : (i8, i8) -> i8
  return %y : i8
}

// sccp may assume the one factor that it is called with.
// CHECK: @specialised is proved: it differs only on inputs that its callers do not pass
func.func private @specialised(%x: i8, %factor: i8) -> i8 {
  %y = arith.muli %x, %factor : i8
  return %y : i8
}

// CHECK-NOT: @dead
func.func private @dead(%x: i8) -> i8 { return %x : i8 }

// -----

// ERROR: verify.mlir:[[@LINE+1]]:1: error: custom op 'nonsense' is unknown
nonsense

// -----

// CHECK: verify.mlir:[[@LINE+1]]:1: @returns_nothing is proved
func.func @returns_nothing(%x: i8) {
  %unused = arith.xori %x, %x : i8
  return
}

// -----

// CHECK: @alone is vacuous: it is private, and AFTER no longer has it
func.func private @alone(%x: i8) -> i8 { return %x : i8 }

// CHECK: 3 proved, 1 unchanged, 1 invalid, 1 vacuous
