// Each function is the witness of the guard that it is named after: correct, or
// left alone, with every guard, and refuted without that one.
//
// RUN: isomer verify %s --rewrite=onnx-combine --require=proved
// RUN: isomer list guards | awk '$1 == "onnx-combine" { print $2 }' > %t
// RUN: for guard in $(cat %t); do \
// RUN:   exits 1 isomer verify %s --rewrite=onnx-combine --drop-guard=$guard --function=$guard || exit 1; \
// RUN: done | FileCheck %s
//
// RUN: exits 1 isomer verify %s --rewrite=onnx-combine --as-published | FileCheck %s --check-prefix=PUBLISHED
// PUBLISHED: @gemm-bias-unidirectional is different
// PUBLISHED: {{^}}1 unchanged, 1 different, 7 crashed

// CHECK: @gemm-rank-two crashed
// CHECK-NEXT: needs factors of rank 2
func.func @"gemm-rank-two"(%a: tensor<2x2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<4xf32>) -> tensor<2x2x4xf32> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x2x3xf32>, tensor<3x4xf32>) -> tensor<2x2x4xf32>
  %r = "onnx.Add"(%p, %c) : (tensor<2x2x4xf32>, tensor<4xf32>) -> tensor<2x2x4xf32>
  return %r : tensor<2x2x4xf32>
}

// CHECK: @gemm-bias-rank crashed
// CHECK-NEXT: cannot broadcast the bias
func.func @"gemm-bias-rank"(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x2x4xf32>) -> tensor<5x2x4xf32> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xf32>, tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  return %r : tensor<5x2x4xf32>
}

// CHECK: @gemm-bias-unidirectional is different after onnx-combine (pattern ProductPlusBias)
func.func @"gemm-bias-unidirectional"(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<?x3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  %r = "onnx.Add"(%p, %c) : (tensor<?x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK: @gemm-result-type crashed
// CHECK-NEXT: but its operands give 'tensor<2x4xf32>'
func.func @"gemm-result-type"(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<4xf32>) -> tensor<5x4xf32> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  %r = "onnx.Add"(%p, %c) : (tensor<*xf32>, tensor<4xf32>) -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}

// CHECK: @identity-same-type crashed
// CHECK-NEXT: function result type
func.func @"identity-same-type"(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %y = "onnx.Identity"(%x) : (tensor<2x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK: @pad-value-present crashed
// CHECK-NEXT: requires attribute 'pads'
func.func @"pad-value-present"(%x: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %k = "onnx.Constant"() {sparse_value = sparse<[[1]], [2]> : tensor<4xi64>} : () -> tensor<4xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK: @pad-value-is-array crashed
// CHECK-NEXT: requires attribute 'pads'
func.func @"pad-value-is-array"(%x: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %k = onnx.Constant dense<[0, 2, 0, 0]> : tensor<4xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK: @pad-non-negative crashed
// CHECK-NEXT: cannot crop
func.func @"pad-non-negative"(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %k = "onnx.Constant"() {value = [0, -1, 0, 0]} : () -> tensor<4xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @pad-result-type crashed
// CHECK-NEXT: but its operands give 'tensor<2x5xf32>'
func.func @"pad-result-type"(%x: tensor<2x3xf32>) -> tensor<2x9xf32> {
  %k = "onnx.Constant"() {value = [0, 2, 0, 0]} : () -> tensor<4xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x9xf32>
  return %r : tensor<2x9xf32>
}
