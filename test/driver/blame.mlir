// RUN: exits 1 isomer verify %s --passes='cse,func.func(tosa-to-linalg),canonicalize,cse' | FileCheck %s

// A conversion with several patterns, of which one is wrong.
// CHECK: @conversion is different after tosa-to-linalg (pattern ReduceConverter<ReduceMaxOp>)
func.func @conversion(%x: tensor<3xf32>) -> tensor<1xf32> {
  %a = tosa.floor %x : (tensor<3xf32>) -> tensor<3xf32>
  %m = tosa.reduce_max %a {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>
  %r = tosa.abs %m : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: blame.mlir:[[@LINE+1]]:1: error: @pattern is different after canonicalize (pattern AddIAddConstant)
func.func @pattern(%x: i8) -> i8 {
  %a = arith.constant 90 : i8
  %b = arith.constant 80 : i8
  %s = arith.addi %x, %a overflow<nsw> : i8
  %r = arith.addi %s, %b overflow<nsw> : i8
  return %r : i8
}

// -----

// A folder is no pattern, even if patterns run beside it.
// RUN: exits 1 isomer verify %s --passes=canonicalize --function=folder | FileCheck %s --check-prefix=FOLDER
// FOLDER: @folder is different after canonicalize{{$}}
func.func @folder(%x: i8) -> (i8, tensor<f32>) {
  %one = arith.constant 1 : i8
  %s = arith.addi %x, %one : i8
  %t = arith.addi %s, %one : i8
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %cast = tosa.cast %true : (tensor<i1>) -> tensor<f32>
  return %t, %cast : i8, tensor<f32>
}

// No value is wrong, and the op is the one that has become undefined.
// RUN: exits 1 isomer verify %s --passes=loop-invariant-code-motion --function=hoisted --json | FileCheck %s --check-prefix=HOISTED
// HOISTED: "blame":{"op":"arith.remsi","pass":"loop-invariant-code-motion","pattern":null}
func.func @hoisted(%n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %x) -> i32 {
    %rest = arith.remsi %x, %y : i32
    scf.yield %rest : i32
  }
  return %r : i32
}

// A folder is found inside a loop, and where only memory shows it.
// RUN: exits 1 isomer verify %s --passes=canonicalize --function=inner --json | FileCheck %s --check-prefix=INNER
// INNER: "blame":{"op":"arith.trunci","pass":"canonicalize","pattern":null}
func.func @inner(%n: index, %x: i32, %out: memref<i8>) {
  %c0 = index.constant 0
  %c1 = index.constant 1
  scf.for %i = %c0 to %n step %c1 {
    %half = arith.trunci %x : i32 to i16
    %byte = arith.trunci %half overflow<nuw> : i16 to i8
    memref.store %byte, %out[] : memref<i8>
  }
  return
}

// Broken IR is charged to the pattern that broke it.
// RUN: exits 1 isomer verify %s --passes=scf-for-loop-peeling --function=narrow | FileCheck %s --check-prefix=BROKEN
// BROKEN: @narrow crashed in scf-for-loop-peeling (pattern ForLoopPeelingPattern)
func.func @narrow(%from: i8, %to: i8, %step: i8, %out: memref<i8>) {
  scf.for %i = %from to %to step %step : i8 {
    memref.store %i, %out[] : memref<i8>
  }
  return
}
