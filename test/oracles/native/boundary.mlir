// What goes into and comes out of machine code, on both platforms.
//
// RUN: isomer verify %s --exec=host | FileCheck %s
// RUN: isomer verify %s --exec=qemu | FileCheck %s
// RUN: isomer verify %s --exec=host --alias --function=strided | FileCheck %s --check-prefix=ONE
// CHECK: {{^}}13 tested{{$}}
// ONE: {{^}}1 tested{{$}}
//
// A result may end up in an argument, and the passes may go all the way down.
// RUN: isomer verify %s --exec=host --function=tensors \
// RUN:   --passes='--one-shot-bufferize=bufferize-function-boundaries --drop-equivalent-buffer-results' | FileCheck %s --check-prefix=ONE
// RUN: for exec in host qemu; do for function in scalars tensors strided; do \
// RUN:   isomer verify %s --exec=$exec --function=$function \
// RUN:     --passes='--one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --convert-scf-to-cf --convert-to-llvm' || exit 1; \
// RUN: done; done

func.func @scalars(%a: i1, %b: i7, %c: i48, %d: i128, %e: f16, %f: index) -> (i1, i7, i48, i128, f16, index) {
  %0 = arith.addi %a, %a : i1
  %1 = arith.muli %b, %b : i7
  %2 = arith.muli %c, %c : i48
  %3 = arith.addi %d, %d : i128
  %4 = arith.negf %e : f16
  return %0, %1, %2, %3, %4, %f : i1, i7, i48, i128, f16, index
}

func.func @vectors(%a: vector<2x3xi1>, %b: vector<5xi4>, %c: vector<f32>) -> (vector<3x2xi1>, vector<5xi4>, vector<f32>) {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  %1 = arith.addi %b, %b : vector<5xi4>
  return %0, %1, %c : vector<3x2xi1>, vector<5xi4>, vector<f32>
}

func.func @tensors(%a: tensor<?x3xf64>, %b: tensor<?x3xf64>) -> tensor<?x3xf64> {
  %0 = linalg.add ins(%a, %a : tensor<?x3xf64>, tensor<?x3xf64>) outs(%b : tensor<?x3xf64>) -> tensor<?x3xf64>
  return %0 : tensor<?x3xf64>
}

func.func @wide(%a: tensor<2xi72>, %b: memref<3xi200>) -> (tensor<2xi72>, memref<3xi200>) {
  return %a, %b : tensor<2xi72>, memref<3xi200>
}

// The wrapper calls the other one.
func.func @malloc(%a: i64) -> i64 {
  return %a : i64
}

func.func @unranked(%a: tensor<?x2xui8>) -> tensor<*xui8> {
  %0 = tensor.cast %a : tensor<?x2xui8> to tensor<*xui8>
  return %0 : tensor<*xui8>
}

!view = memref<?x?xi16, strided<[?, ?], offset: ?>>
func.func @strided(%from: !view, %to: !view) -> !view {
  linalg.add ins(%from, %from : !view, !view) outs(%to : !view)
  return %to : !view
}

func.func @copies(%from: !view, %to: memref<?x?xi16>) {
  memref.copy %from, %to : !view to memref<?x?xi16>
  return
}

memref.global "private" @total : memref<i32> = dense<5>
func.func @global(%x: i32) -> i32 {
  %m = memref.get_global @total : memref<i32>
  %old = memref.load %m[] : memref<i32>
  %new = arith.addi %old, %x : i32
  memref.store %new, %m[] : memref<i32>
  return %old : i32
}

func.func @elided(%x: tensor<3xi8>) -> tensor<3xi8> {
  %weights = arith.constant dense_resource<__elided__> : tensor<3xi8>
  %0 = arith.muli %x, %weights : tensor<3xi8>
  return %0 : tensor<3xi8>
}

// Where it is undefined or aborts, the machine code may trap.
func.func private @quotient(%a: i32, %b: i32, %isAllowed: i1) -> i32 {
  cf.assert %isAllowed, "refused"
  %0 = arith.divsi %a, %b : i32
  return %0 : i32
}

func.func @calls(%a: i32, %b: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^divide, ^keep
^divide:
  %0 = call @quotient(%a, %b, %c) : (i32, i32, i1) -> i32
  return %0 : i32
^keep:
  return %a : i32
}

// Neither a loop that is long in BEFORE too nor a large stack is a fault.
func.func @greedy(%n: index, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca(%n) : memref<?xi8>
  memref.store %x, %m[%c0] : memref<?xi8>
  scf.for %i = %c0 to %n step %c1 {
  }
  %0 = memref.load %m[%c0] : memref<?xi8>
  return %0 : i8
}
