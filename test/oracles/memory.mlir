// What is compared of memory.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=gap --json | FileCheck %s --check-prefix=JSON
// JSON: "index":[1],"inputs":{{.*}}"kind":"memory"

// CHECK: @swapped is proved
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=swapped | FileCheck %s --check-prefix=ALIAS
// ALIAS: memory differs: the arguments' memory
// ALIAS: {{%[ab] .*}} base

// CHECK: @punned is proved
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=punned --alias

// CHECK: @gap is different
// CHECK-NEXT: memory differs: the buffer of %m at [1]

// CHECK: @freed is different
// CHECK-NEXT: poison or uninitialised: %m

// CHECK: @uninitialised is proved

// CHECK: @global is different
// CHECK-NEXT: memory differs: @counter

// CHECK: @initial is different
// CHECK-NEXT: a value differs: result 0

// CHECK: @copied is different
// CHECK-NEXT: the buffer of result 0

// CHECK: @strides is different
// CHECK-NEXT: a stride is not the declared one
// CHECK-NEXT: strides [2]

// CHECK: @loads is vacuous

// CHECK: @racy is different
// CHECK-NEXT: two trips of a parallel loop race

// CHECK: @atomic is proved

//--- before.mlir
memref.global @counter : memref<i32> = dense<0>
memref.global "private" @seed : memref<i32> = dense<1>

func.func @swapped(%a: memref<2xi32>, %b: memref<2xi32>, %x: i32, %y: i32) {
  affine.store %x, %a[0] : memref<2xi32>
  affine.store %y, %b[1] : memref<2xi32>
  return
}
func.func @punned(%a: memref<f32>, %b: memref<2xi16>, %x: f32) -> i16 {
  %r = affine.load %b[1] : memref<2xi16>
  affine.store %x, %a[] : memref<f32>
  return %r : i16
}
func.func @gap(%m: memref<2xi32, strided<[2]>>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%m : memref<2xi32, strided<[2]>>)
  return
}
func.func @freed(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @uninitialised(%m: memref<2xi32>, %x: i32) {
  %t = memref.alloca() : memref<2xi32>
  affine.store %x, %t[0] : memref<2xi32>
  memref.copy %t, %m : memref<2xi32> to memref<2xi32>
  return
}
func.func @global(%x: i32) {
  %g = memref.get_global @counter : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
func.func @initial() -> i32 {
  %g = memref.get_global @seed : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
func.func @copied(%m: memref<2xi32>) -> memref<2xi32> {
  return %m : memref<2xi32>
}
func.func @strides(%m: memref<2xi32, strided<[?]>>) -> i32 {
  %r = affine.load %m[1] : memref<2xi32, strided<[?]>>
  return %r : i32
}
func.func @loads(%m: memref<i32>) {
  %r = memref.load %m[] : memref<i32>
  return
}
func.func @racy(%m: memref<i32>, %x: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.load %m[] : memref<i32>
    %b = affine.load %x[%i] : memref<?xi32>
    %s = arith.addi %a, %b : i32
    affine.store %s, %m[] : memref<i32>
  }
  return
}
func.func @atomic(%m: memref<i32>, %x: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.load %m[] : memref<i32>
    %b = affine.load %x[%i] : memref<?xi32>
    %s = arith.addi %a, %b : i32
    affine.store %s, %m[] : memref<i32>
  }
  return
}

//--- after.mlir
memref.global @counter : memref<i32> = dense<0>
memref.global "private" @seed : memref<i32> = dense<2>

func.func @swapped(%a: memref<2xi32>, %b: memref<2xi32>, %x: i32, %y: i32) {
  affine.store %y, %b[1] : memref<2xi32>
  affine.store %x, %a[0] : memref<2xi32>
  return
}
func.func @punned(%a: memref<f32>, %b: memref<2xi16>, %x: f32) -> i16 {
  affine.store %x, %a[] : memref<f32>
  %r = affine.load %b[1] : memref<2xi16>
  return %r : i16
}
func.func @gap(%m: memref<2xi32, strided<[2]>>, %x: i32) {
  %all = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<2xi32, strided<[2]>> to memref<3xi32>
  linalg.fill ins(%x : i32) outs(%all : memref<3xi32>)
  return
}
func.func @freed(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}
func.func @uninitialised(%m: memref<2xi32>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%m : memref<2xi32>)
  return
}
func.func @global(%x: i32) {
  return
}
func.func @initial() -> i32 {
  %g = memref.get_global @seed : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
func.func @copied(%m: memref<2xi32>) -> memref<2xi32> {
  %t = memref.alloc() : memref<2xi32>
  memref.copy %m, %t : memref<2xi32> to memref<2xi32>
  return %t : memref<2xi32>
}
func.func @strides(%m: memref<2xi32, strided<[?]>>) -> i32 {
  %dense = memref.cast %m : memref<2xi32, strided<[?]>> to memref<2xi32>
  %r = affine.load %dense[1] : memref<2xi32>
  return %r : i32
}
func.func @loads(%m: memref<i32>) {
  return
}
func.func @racy(%m: memref<i32>, %x: memref<?xi32>, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %a = affine.load %m[] : memref<i32>
    %b = affine.load %x[%i] : memref<?xi32>
    %s = arith.addi %a, %b : i32
    affine.store %s, %m[] : memref<i32>
  }
  return
}
func.func @atomic(%m: memref<i32>, %x: memref<?xi32>, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %b = affine.load %x[%i] : memref<?xi32>
    %a = memref.atomic_rmw addi %b, %m[] : (i32, memref<i32>) -> i32
  }
  return
}
