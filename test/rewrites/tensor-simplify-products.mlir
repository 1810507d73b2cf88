// Each rule for MatMul and Gemm fires, and is proved for each type.
//
// RUN: sed s/TYPE/f32/g %s | isomer-opt --tensor-simplify | FileCheck %s
// RUN: for type in f32 bf16 i32 ui64; do sed "s/TYPE/$type/g" %s; printf '// --%%s\n' ---; done > %t
// RUN: isomer verify %t --rewrite=tensor-simplify --require=proved | FileCheck %s --check-prefix=PROVED
// PROVED: {{^}}28 proved, 4 unchanged{{$}}

// CHECK-LABEL: @into_gemm
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2) <{alpha = 2.0{{.*}}, beta = 3.0{{.*}}, transA = 1 : si64, transB = 1 : si64}>
// CHECK-NEXT: return
func.func @into_gemm(%a: tensor<?x?xTYPE>, %b: tensor<?x?xTYPE>, %c: tensor<?xTYPE>) -> tensor<?x?xTYPE> {
  %s = "onnx.Transpose"(%a) {perm = [1, 0]} : (tensor<?x?xTYPE>) -> tensor<?x?xTYPE>
  %t = "onnx.Transpose"(%b) : (tensor<?x?xTYPE>) -> tensor<*xTYPE>
  %r = "onnx.Gemm"(%s, %t, %c) {alpha = 2.0 : f32, beta = 3.0 : f32, transB = 0 : i64} : (tensor<?x?xTYPE>, tensor<*xTYPE>, tensor<?xTYPE>) -> tensor<?x?xTYPE>
  return %r : tensor<?x?xTYPE>
}

// CHECK-LABEL: @matmul_to_gemm
// CHECK-NEXT: %[[NONE:.*]] = "onnx.NoValue"() <{value}>
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %[[NONE]]) <{{.*}}transA = 0 : si64, transB = 1 : si64}>
// CHECK-NEXT: return
func.func @matmul_to_gemm(%a: tensor<?x?xTYPE>, %b: tensor<?x?xTYPE>) -> tensor<?x?xTYPE> {
  %t = "onnx.Transpose"(%b) {perm = [1, 0]} : (tensor<?x?xTYPE>) -> tensor<?x?xTYPE>
  %r = "onnx.MatMul"(%a, %t) : (tensor<?x?xTYPE>, tensor<?x?xTYPE>) -> tensor<?x?xTYPE>
  return %r : tensor<?x?xTYPE>
}

// CHECK-LABEL: @bias_right
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2) <{alpha = 2.0{{.*}}, beta = 1.0{{.*}}, transA = 1
// CHECK-NEXT: return
func.func @bias_right(%a: tensor<?x?xTYPE>, %b: tensor<?x4xTYPE>, %c: tensor<?xTYPE>) -> tensor<?x4xTYPE> {
  %none = "onnx.NoValue"() {value} : () -> none
  %g = "onnx.Gemm"(%a, %b, %none) {alpha = 2.0 : f32, beta = 3.0 : f32, transA = 1 : si64} : (tensor<?x?xTYPE>, tensor<?x4xTYPE>, none) -> tensor<?x4xTYPE>
  %r = "onnx.Add"(%g, %c) : (tensor<?x4xTYPE>, tensor<?xTYPE>) -> tensor<?x4xTYPE>
  return %r : tensor<?x4xTYPE>
}

// CHECK-LABEL: @bias_left
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
// CHECK-NEXT: return
func.func @bias_left(%a: tensor<2x3xTYPE>, %b: tensor<3x?xTYPE>, %c: tensor<2x1xTYPE>) -> tensor<*xTYPE> {
  %none = "onnx.NoValue"() {value} : () -> none
  %g = "onnx.Gemm"(%a, %b, %none) : (tensor<2x3xTYPE>, tensor<3x?xTYPE>, none) -> tensor<2x?xTYPE>
  %r = "onnx.Add"(%c, %g) : (tensor<2x1xTYPE>, tensor<2x?xTYPE>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

// CHECK-LABEL: @transpose_of_batches
// CHECK-NEXT: %[[B:.*]] = "onnx.Transpose"(%arg1) <{perm = [1, 0]}>
// CHECK-NEXT: %[[A:.*]] = "onnx.Transpose"(%arg0) <{perm = [0, 2, 1]}>
// CHECK-NEXT: "onnx.MatMul"(%[[B]], %[[A]])
// CHECK-NEXT: return
func.func @transpose_of_batches(%a: tensor<?x2x?xTYPE>, %b: tensor<?x?xTYPE>) -> tensor<?x?x2xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<?x2x?xTYPE>, tensor<?x?xTYPE>) -> tensor<?x2x?xTYPE>
  %r = "onnx.Transpose"(%p) {perm = [0, 2, 1]} : (tensor<?x2x?xTYPE>) -> tensor<?x?x2xTYPE>
  return %r : tensor<?x?x2xTYPE>
}

// CHECK-LABEL: @transpose_of_matrices
// CHECK-NEXT: onnx.NoValue
// CHECK-NEXT: "onnx.Gemm"(%arg1, %arg0, {{.*}}transA = 1 : si64, transB = 1 : si64}>
// CHECK-NEXT: return
func.func @transpose_of_matrices(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>) -> tensor<4x2xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Transpose"(%p) : (tensor<2x4xTYPE>) -> tensor<4x2xTYPE>
  return %r : tensor<4x2xTYPE>
}

// CHECK-LABEL: @linear_layer
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2) <{{.*}}transB = 1 : si64}>
// CHECK-NEXT: return
func.func @linear_layer(%x: tensor<?x768xTYPE>, %w: tensor<64x768xTYPE>, %c: tensor<64xTYPE>) -> tensor<?x64xTYPE> {
  %t = "onnx.Transpose"(%w) : (tensor<64x768xTYPE>) -> tensor<768x64xTYPE>
  %p = "onnx.MatMul"(%x, %t) : (tensor<?x768xTYPE>, tensor<768x64xTYPE>) -> tensor<?x64xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<?x64xTYPE>, tensor<64xTYPE>) -> tensor<?x64xTYPE>
  return %r : tensor<?x64xTYPE>
}

// CHECK-LABEL: @shared_product
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Transpose
func.func @shared_product(%a: tensor<2x2xTYPE>) -> (tensor<2x2xTYPE>, tensor<2x2xTYPE>) {
  %p = "onnx.MatMul"(%a, %a) : (tensor<2x2xTYPE>, tensor<2x2xTYPE>) -> tensor<2x2xTYPE>
  %r = "onnx.Transpose"(%p) : (tensor<2x2xTYPE>) -> tensor<2x2xTYPE>
  return %r, %p : tensor<2x2xTYPE>, tensor<2x2xTYPE>
}
