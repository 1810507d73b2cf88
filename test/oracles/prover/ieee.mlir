// Proofs about rounding, on the types at which Z3's own floats are fragile.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --require=proved --timeout=120 | FileCheck %s

//--- before.mlir
// CHECK: @floor_twice is proved
func.func @floor_twice(%x: bf16) -> bf16 {
  %y = math.floor %x : bf16
  %r = math.floor %y : bf16
  return %r : bf16
}

// CHECK: @truncate_first is proved
func.func @truncate_first(%x: bf16) -> i8 {
  %y = math.trunc %x : bf16
  %r = arith.fptosi %y : bf16 to i8
  return %r : i8
}

// CHECK: @one_bit is proved
func.func @one_bit(%x: f16) -> i1 {
  %r = arith.fptosi %x : f16 to i1
  return %r : i1
}

//--- after.mlir
func.func @floor_twice(%x: bf16) -> bf16 {
  %r = math.floor %x : bf16
  return %r : bf16
}

func.func @truncate_first(%x: bf16) -> i8 {
  %r = arith.fptosi %x : bf16 to i8
  return %r : i8
}

func.func @one_bit(%x: f16) -> i1 {
  %c = arith.constant -1.0 : f16
  %r = arith.cmpf ole, %x, %c : f16
  return %r : i1
}
