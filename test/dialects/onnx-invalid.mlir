// Each op whose types or attributes contradict each other is told why.
//
// RUN: isomer-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{cannot broadcast 'tensor<2xf32>' and 'tensor<3xf32>'}}
  %r = "onnx.Add"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{mixes the element types 'f32' and 'f16'}}
  %r = "onnx.Sub"(%a, %b) : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----
func.func @f(%a: tensor<?x1xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{but its operands give 'tensor<?x3xf32>'}}
  %r = "onnx.Mul"(%a, %b) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @f(%a: tensor<2xi1>, %b: tensor<2xi1>) {
  // expected-error @+1 {{operand #0 must be tensor of}}
  %r = "onnx.Div"(%a, %b) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{but its operands give 'tensor<2xf32>'}}
  %r = "onnx.Relu"(%a) : (tensor<2xf32>) -> tensor<*xf64>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{but its operands give 'tensor<2xf32>'}}
  %r = "onnx.Identity"(%a) : (tensor<2xf32>) -> tensor<1x2xf32>
  return
}

// -----
func.func @f(%a: tensor<2x1xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{cannot multiply}}
  %r = "onnx.MatMul"(%a, %b) : (tensor<2x1xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<f32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{cannot multiply}}
  %r = "onnx.MatMul"(%a, %b) : (tensor<f32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @+1 {{but its operands give 'tensor<5x4xf32>'}}
  %r = "onnx.MatMul"(%a, %b) : (tensor<3xf32>, tensor<5x3x4xf32>) -> tensor<5x1x4xf32>
  return
}

// -----
func.func @f(%a: tensor<3xf32>, %b: tensor<3x4xf32>, %c: none) {
  // expected-error @+1 {{needs factors of rank 2}}
  %r = "onnx.Gemm"(%a, %b, %c) : (tensor<3xf32>, tensor<3x4xf32>, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: none) {
  // expected-error @+1 {{has the inner extents 2 and 3}}
  %r = "onnx.Gemm"(%a, %b, %c) {transA = 1 : si64} : (tensor<2x3xf32>, tensor<3x4xf32>, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<1x3xf32>, %b: tensor<3x4xf32>, %c: tensor<3x4xf32>) {
  // expected-error @+1 {{cannot broadcast the bias 'tensor<3x4xf32>' to 'tensor<1x4xf32>'}}
  %r = "onnx.Gemm"(%a, %b, %c) : (tensor<1x3xf32>, tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: none) {
  // expected-error @+1 {{needs a whole alpha and beta}}
  %r = "onnx.Gemm"(%a, %b, %c) {alpha = 0.5 : f32} : (tensor<2x3xi32>, tensor<3x4xi32>, none) -> tensor<*xi32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{needs exactly one attribute for its value, but has 0}}
  %r = "onnx.Constant"() : () -> tensor<f32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{but a value of type 'tensor<2xi64>'}}
  %r = "onnx.Constant"() {value = [1, 2]} : () -> tensor<3xi64>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{needs each axis of the data once}}
  %r = "onnx.Transpose"(%a) {perm = [1, 1]} : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{but its operands give 'tensor<3x2xf32>'}}
  %r = "onnx.Transpose"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{has a shape of 2 entries}}
  %r = "onnx.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi64>) -> tensor<6xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{changes the number of elements from 6 to 4}}
  %r = "onnx.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<1xi64>, %c: tensor<1xi32>, %d: none, %e: none) {
  // expected-error @+1 {{mixes the element types 'i64' and 'i32'}}
  %r = "onnx.Slice"(%a, %b, %c, %d, %e) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi32>, none, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6x6xf32>, %b: tensor<1xi64>, %c: tensor<1xi64>, %d: none, %e: tensor<2xi64>) {
  // expected-error @+1 {{of one length}}
  %r = "onnx.Slice"(%a, %b, %c, %d, %e) : (tensor<6x6xf32>, tensor<1xi64>, tensor<1xi64>, none, tensor<2xi64>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<4xi64>, %c: none, %d: none) {
  // expected-error @+1 {{needs two pads for each axis, but has 4}}
  %r = "onnx.Pad"(%a, %b, %c, %d) : (tensor<6xf32>, tensor<4xi64>, none, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<2xi64>, %c: tensor<2xf32>, %d: none) {
  // expected-error @+1 {{needs a scalar to fill with}}
  %r = "onnx.Pad"(%a, %b, %c, %d) : (tensor<6xf32>, tensor<2xi64>, tensor<2xf32>, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>, %b: tensor<2xi64>, %c: none, %d: none) {
  // expected-error @+1 {{one of constant, edge, reflect and wrap}}
  %r = "onnx.Pad"(%a, %b, %c, %d) {mode = "mirror"} : (tensor<6xf32>, tensor<2xi64>, none, none) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>) {
  // expected-error @+1 {{cannot crop}}
  %r = "onnx.PadConstantValuePad"(%a) {pads = [0, -1]} : (tensor<6xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<6xf32>) {
  // expected-error @+1 {{cannot pad 'tensor<6xf32>' by [1]}}
  %r = "onnx.PadConstantValuePad"(%a) {pads = [1]} : (tensor<6xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{but its function returns ('tensor<3xf32>')}}
  onnx.Return %a : tensor<2xf32>
}
