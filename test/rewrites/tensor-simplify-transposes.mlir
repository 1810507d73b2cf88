// Each rule for transposes and reshapes fires in both dialects, and is proved.
//
// RUN: isomer-opt %s --tensor-simplify | FileCheck %s
// RUN: isomer verify %s --rewrite=tensor-simplify --require=proved | FileCheck %s --check-prefix=PROVED
// PROVED: {{^}}11 proved, 2 unchanged{{$}}
//
// Without its opposite, reshape-to-transpose takes every reshape that it can.
// RUN: isomer-opt %s --tensor-simplify=disable=transpose-to-reshape | FileCheck %s --check-prefix=BACK
// RUN: isomer verify %s --passes='tensor-simplify{disable=transpose-to-reshape}' --require=proved
//
// The two directions end even if nothing composes.
// RUN: isomer verify %s --passes='tensor-simplify{disable=transpose-compose}' --require=proved

// CHECK-LABEL: @compose_tosa
// CHECK-NEXT: tosa.transpose %arg0 {perms = array<i32: 1, 2, 0>}
// CHECK-NEXT: return
func.func @compose_tosa(%x: tensor<?x?x?xi1>) -> tensor<?x?x?xi1> {
  %t = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x?x?xi1>) -> tensor<?x?x?xi1>
  %r = tosa.transpose %t {perms = array<i32: 0, 2, 1>} : (tensor<?x?x?xi1>) -> tensor<?x?x?xi1>
  return %r : tensor<?x?x?xi1>
}

// CHECK-LABEL: @compose_onnx
// CHECK-NEXT: "onnx.Transpose"(%arg0) <{perm = [1, 2, 0]}>
// CHECK-NEXT: return
func.func @compose_onnx(%x: tensor<?x3x?xbf16>) -> tensor<*xbf16> {
  %t = "onnx.Transpose"(%x) : (tensor<?x3x?xbf16>) -> tensor<*xbf16>
  %r = "onnx.Transpose"(%t) {perm = [1, 0, 2]} : (tensor<*xbf16>) -> tensor<*xbf16>
  return %r : tensor<*xbf16>
}

// CHECK-LABEL: @cancel_with_another_use
// CHECK-NEXT: %[[T:.*]] = "onnx.Transpose"(%arg0)
// CHECK-NEXT: return %arg0, %[[T]]
func.func @cancel_with_another_use(%x: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<3x?xf32>) {
  %t = "onnx.Transpose"(%x) : (tensor<?x3xf32>) -> tensor<3x?xf32>
  %r = "onnx.Transpose"(%t) : (tensor<3x?xf32>) -> tensor<?x3xf32>
  return %r, %t : tensor<?x3xf32>, tensor<3x?xf32>
}

// CHECK-LABEL: @unknown_ranks
// CHECK-COUNT-2: onnx.Transpose
func.func @unknown_ranks(%x: tensor<*xf32>) -> tensor<*xf32> {
  %t = "onnx.Transpose"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %r = "onnx.Transpose"(%t) {perm = [1, 0]} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @noop_tosa
// CHECK-NEXT: return %arg0
func.func @noop_tosa(%x: tensor<?x?xui8>) -> tensor<?x?xui8> {
  %r = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<?x?xui8>) -> tensor<?x?xui8>
  return %r : tensor<?x?xui8>
}

// CHECK-LABEL: @noop_onnx
// CHECK-NEXT: return %arg0
func.func @noop_onnx(%x: tensor<?xf16>) -> tensor<?xf16> {
  %r = "onnx.Transpose"(%x) : (tensor<?xf16>) -> tensor<?xf16>
  return %r : tensor<?xf16>
}

// CHECK-LABEL: @to_reshape_tosa
// CHECK-NEXT: tosa.const_shape {values = dense<[1, -1, 3]>
// CHECK-NEXT: tosa.reshape %arg0
// BACK-LABEL: @to_reshape_tosa
// BACK-NEXT: tosa.transpose
func.func @to_reshape_tosa(%x: tensor<?x1x3xi48>) -> tensor<1x?x3xi48> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x1x3xi48>) -> tensor<1x?x3xi48>
  return %r : tensor<1x?x3xi48>
}

// CHECK-LABEL: @to_reshape_onnx
// CHECK-NEXT: onnx.Constant dense<[2, -1, 1]>
// CHECK-NEXT: "onnx.Reshape"(%arg0,
func.func @to_reshape_onnx(%x: tensor<1x2x?xf32>) -> tensor<2x?x1xf32> {
  %r = "onnx.Transpose"(%x) {perm = [1, 2, 0]} : (tensor<1x2x?xf32>) -> tensor<2x?x1xf32>
  return %r : tensor<2x?x1xf32>
}

// CHECK-LABEL: @huge_extent
// CHECK-NEXT: dense<[4294967298, 1]>
func.func @huge_extent(%x: tensor<1x4294967298xi8>) -> tensor<4294967298x1xi8> {
  %r = "onnx.Transpose"(%x) : (tensor<1x4294967298xi8>) -> tensor<4294967298x1xi8>
  return %r : tensor<4294967298x1xi8>
}

// CHECK-LABEL: @reshape_after_transpose_tosa
// CHECK-NEXT: tosa.transpose %arg0 {perms = array<i32: 2, 1, 0>}
// CHECK-NEXT: return
func.func @reshape_after_transpose_tosa(%x: tensor<?x3x1xf32>) -> tensor<1x3x?xf32> {
  %t = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x3x1xf32>) -> tensor<3x?x1xf32>
  %s = tosa.const_shape {values = dense<[1, 3, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r = tosa.reshape %t, %s : (tensor<3x?x1xf32>, !tosa.shape<3>) -> tensor<1x3x?xf32>
  return %r : tensor<1x3x?xf32>
}

// CHECK-LABEL: @reshape_after_transpose_onnx
// CHECK-NEXT: "onnx.Transpose"(%arg0) <{perm = [1, 2, 0]}>
// CHECK-NEXT: return
func.func @reshape_after_transpose_onnx(%x: tensor<2x3x1xi64>, %s: tensor<3xi64>) -> tensor<3x1x2xi64> {
  %t = "onnx.Transpose"(%x) {perm = [1, 0, 2]} : (tensor<2x3x1xi64>) -> tensor<3x2x1xi64>
  %r = "onnx.Reshape"(%t, %s) : (tensor<3x2x1xi64>, tensor<3xi64>) -> tensor<3x1x2xi64>
  return %r : tensor<3x1x2xi64>
}

// CHECK-LABEL: @reshapes
// CHECK: tosa.reshape
// CHECK: onnx.Reshape
// BACK-LABEL: @reshapes
// BACK-NEXT: tosa.transpose %arg0 {perms = array<i32: 1, 0, 3, 2>}
// BACK-NEXT: "onnx.Transpose"(%arg0) <{perm = [0, 2, 1, 3]}>
func.func @reshapes(%x: tensor<1x?x1x3xf32>) -> (tensor<?x1x3x1xf32>, tensor<1x1x?x3xf32>) {
  %s = tosa.const_shape {values = dense<[-1, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a = tosa.reshape %x, %s : (tensor<1x?x1x3xf32>, !tosa.shape<4>) -> tensor<?x1x3x1xf32>
  %k = onnx.Constant dense<[1, 1, -1, 3]> : tensor<4xi64>
  %b = "onnx.Reshape"(%x, %k) : (tensor<1x?x1x3xf32>, tensor<4xi64>) -> tensor<1x1x?x3xf32>
  return %a, %b : tensor<?x1x3x1xf32>, tensor<1x1x?x3xf32>
}

// CHECK-LABEL: @noop_with_vaguer_type
// CHECK: tosa.reshape
func.func @noop_with_vaguer_type(%x: tensor<2x3xf32>) -> tensor<2x?xf32> {
  %r = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<2x3xf32>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
