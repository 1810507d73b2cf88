// Things that print alike need not be the same.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --allow-unregistered-dialect | FileCheck %s

//--- before.mlir
// The second argument has no name in the source, and is shown as %arg1.
// CHECK: @arguments is different
func.func @arguments(%arg1: i8, %y: i8 loc("model.py":3:1)) -> i8 {
  return %arg1 : i8
}

// CHECK: @resource_in_a_loop is {{unsupported|different}}
func.func @resource_in_a_loop(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %x) -> tensor<2xi32> {
    %w = arith.constant dense_resource<w> : tensor<2xi32>
    scf.yield %w : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

// CHECK: @resource_of_an_event is unsupported
func.func @resource_of_an_event() {
  "their.load"() {weights = dense_resource<w> : tensor<2xi32>} : () -> ()
  return
}

// CHECK: @elided_reshaped is unsupported: only AFTER has the elided constant
func.func @elided_reshaped() -> tensor<1x2xi32> {
  %k = arith.constant dense_resource<gone> : tensor<2xi32>
  %r = tensor.expand_shape %k [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// CHECK: @affine_wraps_in_after is different
func.func @affine_wraps_in_after(%i: index) -> index {
  return %i : index
}

{-#
  dialect_resources: {
    builtin: { w: "0x040000000100000002000000" }
  }
#-}

//--- after.mlir
func.func @arguments(%arg1: i8, %y: i8 loc("model.py":3:1)) -> i8 {
  return %y : i8
}

func.func @resource_in_a_loop(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %x) -> tensor<2xi32> {
    %w = arith.constant dense_resource<w> : tensor<2xi32>
    scf.yield %w : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

func.func @resource_of_an_event() {
  "their.load"() {weights = dense_resource<w> : tensor<2xi32>} : () -> ()
  return
}

func.func @elided_reshaped() -> tensor<1x2xi32> {
  %r = arith.constant dense_resource<gone> : tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

func.func @affine_wraps_in_after(%i: index) -> index {
  %j = affine.apply affine_map<(d) -> (d * 4)>(%i)
  %r = affine.apply affine_map<(d) -> (d floordiv 4)>(%j)
  return %r : index
}

{-#
  dialect_resources: {
    builtin: { w: "0x040000000100000003000000" }
  }
#-}
