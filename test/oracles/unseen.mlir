// Faults that no run shows by a value.
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=2 | FileCheck %s

// CHECK: @endless is unknown: AFTER may never end
// CHECK: @payload is unknown: the bits of a NaN
// CHECK: @cloned is different
// CHECK: it needs memrefs that overlap

//--- before.mlir
func.func @endless(%n: index, %x: i8) -> i8 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %end = arith.remsi %n, %five : index
  %r = scf.for %i = %zero to %end step %one iter_args(%a = %x) -> i8 {
    %b = arith.muli %a, %x : i8
    scf.yield %b : i8
  }
  return %r : i8
}
func.func @payload(%x: f32) -> i8 {
  %zero = arith.constant 0 : i8
  return %zero : i8
}
func.func @cloned(%a: memref<2xi32>, %b: memref<2xi32>, %x: i32) -> i32 {
  %i = arith.constant 0 : index
  %copy = memref.alloc() : memref<2xi32>
  memref.copy %a, %copy : memref<2xi32> to memref<2xi32>
  memref.store %x, %b[%i] : memref<2xi32>
  %old = memref.load %copy[%i] : memref<2xi32>
  return %old : i32
}

//--- after.mlir
func.func @endless(%n: index, %x: i8) -> i8 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %end = arith.remsi %n, %five : index
  %r = scf.for unsigned %i = %zero to %end step %one iter_args(%a = %x) -> i8 {
    %b = arith.muli %a, %x : i8
    scf.yield %b : i8
  }
  return %r : i8
}
func.func @payload(%x: f32) -> i8 {
  %zero = arith.subf %x, %x : f32
  %bits = arith.bitcast %zero : f32 to i32
  %low = arith.trunci %bits : i32 to i8
  return %low : i8
}
func.func @cloned(%a: memref<2xi32>, %b: memref<2xi32>, %x: i32) -> i32 {
  %i = arith.constant 0 : index
  %copy = bufferization.clone %a : memref<2xi32> to memref<2xi32>
  memref.store %x, %b[%i] : memref<2xi32>
  %old = memref.load %copy[%i] : memref<2xi32>
  return %old : i32
}
