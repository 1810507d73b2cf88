// Ops without semantics, external calls and resources.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --allow-unregistered-dialect | FileCheck %s

//--- before.mlir
// CHECK: @opaque_kept is proved
func.func @opaque_kept(%x: vector<4xf32>) -> vector<4xf32> {
  %n = arith.negf %x : vector<4xf32>
  %y = arith.negf %n : vector<4xf32>
  %r = llvm.intr.matrix.transpose %y {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK: @opaque_attribute_changed is unsupported: llvm.intr.matrix.transpose
func.func @opaque_attribute_changed(%x: vector<4xf32>) -> vector<4xf32> {
  %r = llvm.intr.matrix.transpose %x {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK: @opaque_removed is unsupported: llvm.intr.matrix.transpose
func.func @opaque_removed(%x: vector<4xf32>) -> vector<4xf32> {
  %r = llvm.intr.matrix.transpose %x {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK: @type is unsupported: an argument of type f80
func.func @type(%x: f80, %y: i8) -> i8 {
  return %y : i8
}

// CHECK: @nonsense is unsupported: tosa.exp
func.func @nonsense(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.exp %x : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @call_kept is proved
func.func @call_kept(%x: i8) -> i8 {
  %y = arith.ori %x, %x : i8
  %r = call @use(%y) : (i8) -> i8
  return %r : i8
}

// CHECK: @calls_merged is different
// CHECK-NEXT: the effects differ at call 2
func.func @calls_merged(%x: i8) -> i8 {
  %a = call @use(%x) : (i8) -> i8
  %b = call @use(%x) : (i8) -> i8
  return %b : i8
}

// CHECK: @call_argument is unsupported: their.print
func.func @call_argument(%x: i8) {
  "their.print"(%x) : (i8) -> ()
  return
}

// CHECK: @library_call is unsupported: func.call: the new callee @erff
func.func @library_call(%x: f32) -> f32 {
  %r = math.erf %x : f32
  return %r : f32
}

// CHECK: @resource_read is proved
func.func @resource_read() -> tensor<2xi32> {
  %r = arith.constant dense_resource<weights> : tensor<2xi32>
  return %r : tensor<2xi32>
}

// The same name has other bytes.
// CHECK: @resource_revised is different
// CHECK-NEXT: a value differs: result 0 at [1]
// CHECK-NEXT: before = 2
// CHECK-NEXT: after = 3
func.func @resource_revised() -> tensor<2xi32> {
  %r = arith.constant dense_resource<revised> : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @elided_shared is proved
func.func @elided_shared() -> tensor<2xi32> {
  %k = arith.constant dense_resource<gone> : tensor<2xi32>
  %r = arith.andi %k, %k : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @elided_is_any is different
// CHECK-NEXT: a value differs
// CHECK-NEXT: dense_resource<gone> = dense<1>
func.func @elided_is_any() -> tensor<2xi32> {
  %r = arith.constant dense_resource<gone> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func private @use(i8) -> i8

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000100000002000000",
      revised: "0x040000000100000002000000"
    }
  }
#-}

//--- after.mlir
func.func @opaque_kept(%x: vector<4xf32>) -> vector<4xf32> {
  %r = llvm.intr.matrix.transpose %x {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

func.func @opaque_attribute_changed(%x: vector<4xf32>) -> vector<4xf32> {
  %r = llvm.intr.matrix.transpose %x {rows = 4 : i32, columns = 1 : i32} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

func.func @opaque_removed(%x: vector<4xf32>) -> vector<4xf32> {
  return %x : vector<4xf32>
}

func.func @type(%x: f80, %y: i8) -> i8 {
  %r = arith.andi %y, %y : i8
  return %r : i8
}

func.func @nonsense(%x: tensor<2xi32>) -> tensor<2xi32> {
  return %x : tensor<2xi32>
}

func.func @call_kept(%x: i8) -> i8 {
  %r = call @use(%x) : (i8) -> i8
  return %r : i8
}

func.func @calls_merged(%x: i8) -> i8 {
  %a = call @use(%x) : (i8) -> i8
  return %a : i8
}

func.func @call_argument(%x: i8) {
  %y = arith.addi %x, %x : i8
  "their.print"(%y) : (i8) -> ()
  return
}

func.func @library_call(%x: f32) -> f32 {
  %r = call @erff(%x) : (f32) -> f32
  return %r : f32
}

func.func @resource_read() -> tensor<2xi32> {
  %r = arith.constant dense<[1, 2]> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @resource_revised() -> tensor<2xi32> {
  %r = arith.constant dense_resource<revised> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @elided_shared() -> tensor<2xi32> {
  %r = arith.constant dense_resource<gone> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @elided_is_any() -> tensor<2xi32> {
  %r = arith.constant dense<0> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func private @use(i8) -> i8
func.func private @erff(f32) -> f32

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000100000002000000",
      revised: "0x040000000100000003000000"
    }
  }
#-}
