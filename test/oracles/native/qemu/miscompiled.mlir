// Faults of the SME lowering in MLIR and LLVM 22.
//
// RUN: exits 1 isomer verify %s --exec=qemu | FileCheck %s

// CHECK: @negative_zero is different after convert-arith-to-arm-sme
// CHECK: before = -0.0
func.func @negative_zero() -> vector<[2]x[2]xf64> {
  %tile = arith.constant dense<-0.0> : vector<[2]x[2]xf64>
  return %tile : vector<[2]x[2]xf64>
}

// CHECK: @every_other_column is different after convert-vector-to-arm-sme
func.func @every_other_column(%m: memref<?x?xi32, strided<[?, 2]>>) -> vector<[4]x[4]xi32> {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 0 : i32
  %tile = vector.transfer_read %m[%c0, %c0], %padding {in_bounds = [true, true]}
      : memref<?x?xi32, strided<[?, 2]>>, vector<[4]x[4]xi32>
  return %tile : vector<[4]x[4]xi32>
}

// It shows only because ZA starts with a pattern, 0x6B in each byte.
// CHECK: @clears_nothing is different
// CHECK: after = 142785150041334963100317972530192935787
func.func @clears_nothing() -> vector<[1]x[1]xi128> {
  %tile = arm_sme.zero : vector<[1]x[1]xi128>
  return %tile : vector<[1]x[1]xi128>
}

// LLVM picks an instruction that streaming mode does not have.
// CHECK: @narrows is different
// CHECK-NEXT: its machine code traps (Illegal instruction)
func.func @narrows(%x: f64) -> bf16 {
  %0 = arith.truncf %x : f64 to bf16
  return %0 : bf16
}
