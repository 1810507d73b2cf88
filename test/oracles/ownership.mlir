// Who owns memory, and who else can see it.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s

// CHECK: @kept is different
// CHECK: @unseen is proved
// CHECK: @public is different
// CHECK-NEXT: memory differs: @seen
// CHECK: @borrowed is different
// CHECK-NEXT: not on the heap
// CHECK: @twice is different
// CHECK-NEXT: the buffer of result 1
// CHECK: @constant is different
// CHECK: @readOnly is different
// CHECK-NEXT: a constant is written to
// CHECK: @scoped is different
// CHECK-NEXT: after its life has ended
// CHECK: @shifted is different
// CHECK-NEXT: the source overlaps the target
// CHECK: @aligned is unknown: AFTER assumes an alignment

// CHECK: @distinct is proved
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --function=distinct

// RUN: isomer verify %t/real.mlir --require=proved --passes='--one-shot-bufferize=bufferize-function-boundaries' --function=external
// RUN: isomer verify %t/real.mlir --require=proved --passes='--expand-realloc --buffer-deallocation-pipeline' --function=either
// RUN: isomer verify %t/real.mlir --require=proved --passes='--expand-strided-metadata --lower-affine' --function=flattened

//--- before.mlir
memref.global "private" constant @ones : memref<2xi8> = dense<1>
func.func private @keep(memref<i8>)
func.func private @work()

func.func @kept(%m: memref<i8>, %x: i8) {
  call @keep(%m) : (memref<i8>) -> ()
  memref.store %x, %m[] : memref<i8>
  call @work() : () -> ()
  return
}
func.func @unseen(%m: memref<i8>, %x: i8) {
  memref.store %x, %m[] : memref<i8>
  call @work() : () -> ()
  return
}
module @inner {
  memref.global @seen : memref<i8> = dense<0>
  func.func @public(%x: i8) {
    %g = memref.get_global @seen : memref<i8>
    memref.store %x, %g[] : memref<i8>
    return
  }
}
func.func @borrowed(%t: tensor<i8>) -> i8 {
  %r = tensor.extract %t[] : tensor<i8>
  return %r : i8
}
func.func @twice() -> (memref<i8>, memref<i8>) {
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  return %a, %b : memref<i8>, memref<i8>
}
func.func @constant() -> memref<2xi8> {
  %g = memref.get_global @ones : memref<2xi8>
  %m = memref.alloc() : memref<2xi8>
  memref.copy %g, %m : memref<2xi8> to memref<2xi8>
  return %m : memref<2xi8>
}
func.func @readOnly(%t: tensor<i8>, %x: i8) -> tensor<i8> {
  return %t : tensor<i8>
}
func.func @scoped(%x: i8, %m: memref<i8>) -> i8 {
  return %x : i8
}
func.func @shifted(%m: memref<3xi8>) {
  %a = affine.load %m[1] : memref<3xi8>
  %b = affine.load %m[2] : memref<3xi8>
  affine.store %a, %m[0] : memref<3xi8>
  affine.store %b, %m[1] : memref<3xi8>
  return
}
func.func @aligned(%m: memref<i8>) -> i8 {
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
func.func @distinct(%a: memref<i8>, %b: memref<i8>) -> i8 {
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}

//--- after.mlir
memref.global "private" constant @ones : memref<2xi8> = dense<1>
func.func private @keep(memref<i8>)
func.func private @work()

func.func @kept(%m: memref<i8>, %x: i8) {
  call @keep(%m) : (memref<i8>) -> ()
  call @work() : () -> ()
  memref.store %x, %m[] : memref<i8>
  return
}
func.func @unseen(%m: memref<i8>, %x: i8) {
  call @work() : () -> ()
  memref.store %x, %m[] : memref<i8>
  return
}
module @inner {
  func.func @public(%x: i8) {
    return
  }
}
func.func @borrowed(%t: memref<i8>) -> i8 {
  %r = memref.load %t[] : memref<i8>
  memref.dealloc %t : memref<i8>
  return %r : i8
}
func.func @twice() -> (memref<i8>, memref<i8>) {
  %a = memref.alloc() : memref<i8>
  return %a, %a : memref<i8>, memref<i8>
}
func.func @constant() -> memref<2xi8> {
  %g = memref.get_global @ones : memref<2xi8>
  return %g : memref<2xi8>
}
func.func @readOnly(%t: tensor<i8>, %x: i8) -> tensor<i8> {
  %m = bufferization.to_buffer %t read_only : tensor<i8> to memref<i8>
  memref.store %x, %m[] : memref<i8>
  return %t : tensor<i8>
}
func.func @scoped(%x: i8, %m: memref<i8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %m) -> memref<i8> {
    %t = memref.alloca() : memref<i8>
    memref.store %x, %t[] : memref<i8>
    scf.yield %t : memref<i8>
  }
  %r = memref.load %last[] : memref<i8>
  return %r : i8
}
func.func @shifted(%m: memref<3xi8>) {
  %low = memref.subview %m[0] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1]>>
  %high = memref.subview %m[1] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1], offset: 1>>
  memref.copy %high, %low : memref<2xi8, strided<[1], offset: 1>> to memref<2xi8, strided<[1]>>
  return
}
func.func @aligned(%m: memref<i8>) -> i8 {
  %a = memref.assume_alignment %m, 64 : memref<i8>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}
func.func @distinct(%a: memref<i8>, %b: memref<i8>) -> i8 {
  %x, %y = memref.distinct_objects %a, %b : memref<i8>, memref<i8>
  %r = memref.load %x[] : memref<i8>
  return %r : i8
}

//--- real.mlir
func.func private @source() -> tensor<?xf32>
func.func @external(%i: index) -> f32 {
  %t = call @source() : () -> tensor<?xf32>
  %r = tensor.extract %t[%i] : tensor<?xf32>
  return %r : f32
}
func.func @either(%c: i1, %m: memref<2xi8>, %x: i8) -> i8 {
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc() : memref<2xi8>
  %chosen = arith.select %c, %a, %b : memref<2xi8>
  cf.br ^use(%chosen : memref<2xi8>)
^use(%own: memref<2xi8>):
  affine.store %x, %own[1] : memref<2xi8>
  %r = affine.load %own[1] : memref<2xi8>
  return %r : i8
}
func.func @flattened(%m: memref<?x?xf32>, %x: f32) {
  %all = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  linalg.fill ins(%x : f32) outs(%all : memref<?xf32>)
  return
}
