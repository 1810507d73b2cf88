// The notations of onnx-mlir's files parse, and print so that they parse again.
//
// RUN: isomer-opt %s | isomer-opt | FileCheck %s
// RUN: isomer-opt %s --mlir-print-op-generic | isomer-opt | FileCheck %s
// RUN: isomer-opt %s --emit-bytecode | isomer-opt | FileCheck %s
// RUN: mlir-opt %s --load-dialect-plugin=%plugin | FileCheck %s

// CHECK-LABEL: @main_graph
func.func @main_graph(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>) -> tensor<*xf32> {
  // CHECK: "onnx.NoValue"() <{value}> : () -> none
  %none = "onnx.NoValue"() {value} : () -> none
  // CHECK: <{alpha = 5.000000e-01 : f32, beta = 1.000000e+00 : f32, transA = 0 : si64, transB = 1 : si64}>
  %g = "onnx.Gemm"(%a, %b, %none) <{alpha = 0.5 : f32, transB = 1 : si64}> : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<?x4xf32>
  // CHECK: transA = 1 : i64, transB = 0 : si64}> {onnx_node_name = "old"}
  %h = "onnx.Gemm"(%a, %g, %none) {transA = 1, onnx_node_name = "old"} : (tensor<2x3xf32>, tensor<?x4xf32>, none) -> tensor<3x4xf32>
  // CHECK: onnx.Return %{{.*}} : tensor<3x4xf32>
  onnx.Return %h : tensor<3x4xf32>
}
// CHECK: "onnx.EntryPoint"() <{func = @main_graph}>
"onnx.EntryPoint"() {func = @main_graph} : () -> ()

// CHECK-LABEL: @constants
func.func @constants() {
  // CHECK-NEXT: onnx.Constant dense<3.000000e+00> : tensor<2xf32>
  %0 = onnx.Constant dense<3.0> : tensor<2xf32>
  // CHECK-NEXT: onnx.Constant sparse<1, 7> : tensor<4xi64>
  %1 = "onnx.Constant"() {sparse_value = sparse<[[1]], [7]> : tensor<4xi64>} : () -> tensor<4xi64>
  // CHECK-NEXT: onnx.Constant {value = dense<1> : tensor<2xui8>} : tensor<*xui8>
  %2 = "onnx.Constant"() {value = dense<1> : tensor<2xui8>} : () -> tensor<*xui8>
  // CHECK-NEXT: onnx.Constant {value = [0, 2, 0, 0]} : tensor<?xi64>
  %3 = "onnx.Constant"() {value = [0, 2, 0, 0]} : () -> tensor<?xi64>
  // CHECK-NEXT: onnx.Constant {value_int = -1 : si64} : tensor<i64>
  %4 = onnx.Constant {value_int = -1 : si64} : tensor<i64>
  // CHECK-NEXT: onnx.Constant {value_ints = []} : tensor<0xi64>
  %5 = onnx.Constant {value_ints = []} : tensor<0xi64>
  // CHECK-NEXT: onnx.Constant {onnx_node_name = "n", value = dense<true> : tensor<i1>} : tensor<i1>
  %6 = "onnx.Constant"() {value = dense<true> : tensor<i1>, onnx_node_name = "n"} : () -> tensor<i1>
  "onnx.Return"() : () -> ()
}

// RUN: isomer-opt %s --canonicalize | FileCheck %s --check-prefix=FOLDED
// RUN: isomer-opt %s --sccp | FileCheck %s --check-prefix=FOLDED
// FOLDED-LABEL: @folded
// FOLDED: arith.constant 2.5
func.func @folded() -> f32 {
  %k = onnx.Constant {value_floats = [1.5 : f32, 2.5 : f32]} : tensor<2xf32>
  %c1 = arith.constant 1 : index
  %x = tensor.extract %k[%c1] : tensor<2xf32>
  return %x : f32
}
