// Fresh memory holds bits that may be anything, and that can be masked away.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @any is proved

// CHECK: @leaked is different
// CHECK: uninitialised

// CHECK: @made_poison is different
// CHECK: poison

// Only the bits that BEFORE sets are compared.
// CHECK: @masked is proved

// CHECK: @masked_wrongly is different

// CHECK: @mask_narrowed is different

// CHECK: @shifted_out is different

// Two elements need not cancel.
// CHECK: @two_places is different

// CHECK: @in_a_loop is different

// It may be a NaN.
// CHECK: @float_times_zero is different

//--- before.mlir
func.func @any(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  return %e, %x : i8, i8
}

func.func @leaked(%x: i8) -> (i8, i8) {
  return %x, %x : i8, i8
}

func.func @made_poison(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  return %e, %x : i8, i8
}

func.func @masked(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %k = arith.constant 15 : i8
  %r = arith.ori %e, %k : i8
  return %r, %x : i8, i8
}

func.func @masked_wrongly(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %k = arith.constant 15 : i8
  %r = arith.ori %e, %k : i8
  return %r, %x : i8, i8
}

func.func @mask_narrowed(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %k = arith.constant 15 : i8
  %r = arith.ori %e, %k : i8
  return %r, %x : i8, i8
}

func.func @shifted_out(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %k = arith.constant 4 : i8
  %s = arith.shli %e, %k : i8
  %t = arith.shli %s, %k : i8
  %r = arith.addi %t, %x : i8
  return %r, %x : i8, i8
}

func.func @two_places(%x: i8) -> (i8, i8) {
  %r = arith.constant 0 : i8
  return %r, %x : i8, i8
}

func.func @in_a_loop(%x: i8, %n: index) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %z = arith.constant 0 : i8
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> i8 {
    %a = arith.andi %e, %z : i8
    %b = arith.ori %e, %x : i8
    %c = arith.andi %b, %x : i8
    %t = arith.addi %s, %c : i8
    scf.yield %t : i8
  }
  return %r : i8
}

func.func @float_times_zero(%x: f32) -> (tensor<2xf32>, f32) {
  %r = arith.constant dense<0.0> : tensor<2xf32>
  return %r, %x : tensor<2xf32>, f32
}

//--- after.mlir
func.func @any(%x: i8) -> (i8, i8) {
  return %x, %x : i8, i8
}

func.func @leaked(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  return %e, %x : i8, i8
}

func.func @made_poison(%x: i8) -> (i8, i8) {
  %r = ub.poison : i8
  return %r, %x : i8, i8
}

func.func @masked(%x: i8) -> (i8, i8) {
  %r = arith.constant 95 : i8
  return %r, %x : i8, i8
}

func.func @masked_wrongly(%x: i8) -> (i8, i8) {
  %r = arith.constant 14 : i8
  return %r, %x : i8, i8
}

func.func @mask_narrowed(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %k = arith.constant 7 : i8
  %r = arith.ori %e, %k : i8
  return %r, %x : i8, i8
}

func.func @shifted_out(%x: i8) -> (i8, i8) {
  %r = arith.constant 0 : i8
  return %r, %x : i8, i8
}

func.func @two_places(%x: i8) -> (i8, i8) {
  %m = memref.alloc() : memref<i8>
  %e = memref.load %m[] : memref<i8>
  %n = memref.alloc() : memref<i8>
  %f = memref.load %n[] : memref<i8>
  %r = arith.subi %e, %f : i8
  return %r, %x : i8, i8
}

func.func @in_a_loop(%x: i8, %n: index) -> i8 {
  return %x : i8
}

func.func @float_times_zero(%x: f32) -> (tensor<2xf32>, f32) {
  %z = arith.constant dense<0.0> : tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %r = arith.mulf %e, %z : tensor<2xf32>
  return %r, %x : tensor<2xf32>, f32
}
