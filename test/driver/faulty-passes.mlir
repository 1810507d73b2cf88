// A fault of a pass is a verdict on one function, and the run goes on.
//
// RUN: exits 1 isomer-faulty verify %s --passes='func.func(canonicalize,faulty)' --timeout=2 | FileCheck %s --check-prefixes=CHECK,HERE --implicit-check-not=chatter
// RUN: exits 1 isomer verify %s --opt=faulty-opt --passes='func.func(canonicalize,faulty)' --timeout=2 | FileCheck %s --implicit-check-not=chatter

// CHECK: @crashes crashed in faulty
// CHECK-NEXT: the pass crashed (Segmentation fault)
func.func @crashes(%x: i8) -> i8 { return %x : i8 }

// Of an opt program that is no different from output that was cut off.
// HERE: @exits crashed in faulty
// HERE-NEXT: the pass exited with status 0
func.func @exits(%x: i8) -> i8 { return %x : i8 }

// CHECK: @hangs crashed in faulty
// CHECK-NEXT: the pass ran out of time
func.func @hangs(%x: i8) -> i8 { return %x : i8 }

// CHECK: @swells crashed in faulty
// CHECK-NEXT: the pass {{ran out of memory|crashed \(Aborted\)}}
func.func @swells(%x: i8) -> i8 { return %x : i8 }

// CHECK: [[@LINE+2]]:1: error: @breaks crashed in faulty
// CHECK-NEXT: the pass left IR that does not verify: 'func.return' op has 0 operands
func.func @breaks(%x: i8) -> i8 { return %x : i8 }

// CHECK: @declines is rejected by faulty: the pass failed: not today
func.func @declines(%x: i8) -> i8 { return %x : i8 }

// CHECK: @fine is proved
func.func @fine(%x: i8) -> i8 {
  %y = arith.andi %x, %x : i8
  return %y : i8
}

// HERE: 1 proved, 5 crashed, 1 rejected
