// RUN: exits 1 isomer verify %s --passes='cse,func.func(tosa-to-linalg),canonicalize,cse' | FileCheck %s
// RUN: exits 1 isomer verify %s --passes='cse,func.func(tosa-to-linalg),canonicalize,cse' --opt=mlir-opt | FileCheck %s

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
// RUN: exits 1 isomer verify %s --passes=canonicalize --function=inner --json --opt=mlir-opt | FileCheck %s --check-prefix=INNER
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

// -----

// The only pattern of a conversion is not to blame for a folder that runs beside it.
// RUN: exits 1 isomer verify %s --passes='func.func(tosa-to-arith)' --function=beside --json | FileCheck %s --check-prefix=BESIDE
// BESIDE: "blame":{"op":"tosa.cast","pass":"tosa-to-arith","pattern":null}
func.func @beside() -> tensor<f32> {
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %one = tosa.cast %true : (tensor<i1>) -> tensor<f32>
  return %one : tensor<f32>
}

// A folder is found inside a mask.
// RUN: exits 1 isomer verify %s --passes=canonicalize --function=masked --json | FileCheck %s --check-prefix=MASKED
// MASKED: "blame":{"op":"vector.transfer_read","pass":"canonicalize","pattern":null}
func.func @masked(%t: tensor<1xi8>, %v: vector<1xi8>, %pad: i8, %mask: vector<1xi1>) -> vector<1xi8> {
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [1] : vector<1xi1>
  %u = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<1xi8>, tensor<1xi8>
  %a = vector.mask %all { vector.transfer_read %u[%c0], %pad {in_bounds = [true]} : tensor<1xi8>, vector<1xi8> } : vector<1xi1> -> vector<1xi8>
  %b = vector.mask %mask { vector.transfer_read %u[%c0], %pad {in_bounds = [true]} : tensor<1xi8>, vector<1xi8> } : vector<1xi1> -> vector<1xi8>
  %r = arith.addi %a, %b : vector<1xi8>
  return %r : vector<1xi8>
}
