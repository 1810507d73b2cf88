// What onnx-combine makes of each function, and that it is proved under every
// policy. TYPE stands for each element type in turn.
//
// RUN: sed s/TYPE/f32/g %s > %t
// RUN: isomer-opt %t --onnx-combine | FileCheck %s
// RUN: mlir-opt %t --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(onnx-combine)' | FileCheck %s
//
// RUN: for type in f16 bf16 f32 f64 i32 i64 ui32 ui64; do sed s/TYPE/$type/g %s; echo '//' -----; done > %t.all
// RUN: isomer verify %t.all --rewrite=onnx-combine --require=proved | FileCheck %s --check-prefix=ALL
// RUN: isomer verify %t --rewrite=onnx-combine --require=proved --fp=exact
// RUN: isomer verify %t --rewrite=onnx-combine --require=proved --fp=relaxed
// ALL: {{^}}112 proved, 56 unchanged{{$}}

// CHECK-LABEL: @row_bias(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2) <{alpha = 1.000000e+00 : f32, beta = 1.000000e+00 : f32, transA = 0 : si64, transB = 0 : si64}>
func.func @row_bias(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<4xTYPE>) -> tensor<2x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<4xTYPE>) -> tensor<2x4xTYPE>
  return %r : tensor<2x4xTYPE>
}

// CHECK-LABEL: @bias_first(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @bias_first(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<2x4xTYPE>) -> tensor<2x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%c, %p) : (tensor<2x4xTYPE>, tensor<2x4xTYPE>) -> tensor<2x4xTYPE>
  return %r : tensor<2x4xTYPE>
}

// CHECK-LABEL: @column_bias(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @column_bias(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<2x1xTYPE>) -> tensor<2x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<2x1xTYPE>) -> tensor<2x4xTYPE>
  return %r : tensor<2x4xTYPE>
}

// CHECK-LABEL: @scalar_bias(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @scalar_bias(%a: tensor<?x?xTYPE>, %b: tensor<?x?xTYPE>, %c: tensor<TYPE>) -> tensor<?x?xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<?x?xTYPE>, tensor<?x?xTYPE>) -> tensor<?x?xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<?x?xTYPE>, tensor<TYPE>) -> tensor<?x?xTYPE>
  return %r : tensor<?x?xTYPE>
}

// CHECK-LABEL: @any_batch(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @any_batch(%a: tensor<?x768xTYPE>, %b: tensor<768x3072xTYPE>, %c: tensor<3072xTYPE>) -> tensor<?x3072xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<?x768xTYPE>, tensor<768x3072xTYPE>) -> tensor<?x3072xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<?x3072xTYPE>, tensor<3072xTYPE>) -> tensor<?x3072xTYPE>
  return %r : tensor<?x3072xTYPE>
}

// The product has no extent of 1, so only the bias can stretch.
// CHECK-LABEL: @dynamic_bias(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @dynamic_bias(%a: tensor<2x?xTYPE>, %b: tensor<?x4xTYPE>, %c: tensor<?x?xTYPE>) -> tensor<2x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x?xTYPE>, tensor<?x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<?x?xTYPE>) -> tensor<2x4xTYPE>
  return %r : tensor<2x4xTYPE>
}

// CHECK-LABEL: @declared_rows(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @declared_rows(%a: tensor<?x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<2x4xTYPE>) -> tensor<?x?xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<?x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<2x4xTYPE>) -> tensor<?x?xTYPE>
  return %r : tensor<?x?xTYPE>
}

// CHECK-LABEL: @unranked_results(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @unranked_results(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<1x4xTYPE>) -> tensor<*xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<*xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<*xTYPE>, tensor<1x4xTYPE>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

// CHECK-LABEL: @empty_sum(
// CHECK-NEXT: "onnx.Gemm"(%arg0, %arg1, %arg2)
func.func @empty_sum(%a: tensor<2x0xTYPE>, %b: tensor<0x4xTYPE>, %c: tensor<4xTYPE>) -> tensor<2x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x0xTYPE>, tensor<0x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<4xTYPE>) -> tensor<2x4xTYPE>
  return %r : tensor<2x4xTYPE>
}

// CHECK-LABEL: @one_row(
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Add
func.func @one_row(%a: tensor<1x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<?x4xTYPE>) -> tensor<?x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<1x3xTYPE>, tensor<3x4xTYPE>) -> tensor<1x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<1x4xTYPE>, tensor<?x4xTYPE>) -> tensor<?x4xTYPE>
  return %r : tensor<?x4xTYPE>
}

// CHECK-LABEL: @unknown_columns(
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Add
func.func @unknown_columns(%a: tensor<2x3xTYPE>, %b: tensor<3x?xTYPE>, %c: tensor<?xTYPE>) -> tensor<2x?xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x?xTYPE>) -> tensor<2x?xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x?xTYPE>, tensor<?xTYPE>) -> tensor<2x?xTYPE>
  return %r : tensor<2x?xTYPE>
}

// CHECK-LABEL: @vector(
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Add
func.func @vector(%a: tensor<3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<4xTYPE>) -> tensor<4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<3xTYPE>, tensor<3x4xTYPE>) -> tensor<4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<4xTYPE>, tensor<4xTYPE>) -> tensor<4xTYPE>
  return %r : tensor<4xTYPE>
}

// CHECK-LABEL: @unranked_bias(
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Add
func.func @unranked_bias(%a: tensor<2x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<*xTYPE>) -> tensor<*xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x3xTYPE>, tensor<3x4xTYPE>) -> tensor<2x4xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<2x4xTYPE>, tensor<*xTYPE>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

// CHECK-LABEL: @hidden_clash(
// CHECK-NEXT: onnx.MatMul
// CHECK-NEXT: onnx.Add
func.func @hidden_clash(%a: tensor<0x3xTYPE>, %b: tensor<3x4xTYPE>, %c: tensor<?x4xTYPE>) -> tensor<5x4xTYPE> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<0x3xTYPE>, tensor<3x4xTYPE>) -> tensor<*xTYPE>
  %r = "onnx.Add"(%p, %c) : (tensor<*xTYPE>, tensor<?x4xTYPE>) -> tensor<5x4xTYPE>
  return %r : tensor<5x4xTYPE>
}

// CHECK-LABEL: @shared_product(
// CHECK-NOT: onnx.Gemm
func.func @shared_product(%a: tensor<2x2xTYPE>) -> (tensor<2x2xTYPE>, tensor<2x2xTYPE>) {
  %p = "onnx.MatMul"(%a, %a) : (tensor<2x2xTYPE>, tensor<2x2xTYPE>) -> tensor<2x2xTYPE>
  %r = "onnx.Add"(%p, %a) : (tensor<2x2xTYPE>, tensor<2x2xTYPE>) -> tensor<2x2xTYPE>
  return %p, %r : tensor<2x2xTYPE>, tensor<2x2xTYPE>
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %y = "onnx.Identity"(%x) : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  %z = "onnx.Identity"(%y) : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %z : tensor<?x3xTYPE>
}

// CHECK-LABEL: @legacy_pads(
// CHECK-NEXT: "onnx.PadConstantValuePad"(%arg0) <{constant_value = 7.000000e+00 : f32, mode = "constant", pads = [0, 2, 1, 0]}>
// CHECK-NEXT: return
func.func @legacy_pads(%x: tensor<?x3xTYPE>) -> tensor<*xTYPE> {
  %k = "onnx.Constant"() {value = [0, 2, 1, 0]} : () -> tensor<?xi64>
  %r = "onnx.PadConstantValue"(%x, %k) {constant_value = 7.0 : f32} : (tensor<?x3xTYPE>, tensor<?xi64>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

// CHECK-LABEL: @shared_pads(
// CHECK-NEXT: mode = "edge", pads = [3, 3]}>
// CHECK-NEXT: mode = "reflect", pads = [3, 3]}>
// CHECK-NEXT: return
func.func @shared_pads(%x: tensor<?xTYPE>) -> tensor<?xTYPE> {
  %k = onnx.Constant dense<3> : tensor<2xi64>
  %y = "onnx.PadConstantValue"(%x, %k) {mode = "edge"} : (tensor<?xTYPE>, tensor<2xi64>) -> tensor<*xTYPE>
  %z = "onnx.PadConstantValue"(%y, %k) {mode = "reflect"} : (tensor<*xTYPE>, tensor<2xi64>) -> tensor<?xTYPE>
  return %z : tensor<?xTYPE>
}

// CHECK-LABEL: @elided_pads(
// CHECK: "onnx.PadConstantValue"
func.func @elided_pads(%x: tensor<3xTYPE>) -> tensor<?xTYPE> {
  %k = onnx.Constant dense_resource<__elided__> : tensor<2xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<3xTYPE>, tensor<2xi64>) -> tensor<?xTYPE>
  return %r : tensor<?xTYPE>
}

// Its unused values are what is compared.
// CHECK-LABEL: @no_results(
func.func @no_results(%x: tensor<3xTYPE>, %none: none) {
  %y = "onnx.Identity"(%x) : (tensor<3xTYPE>) -> tensor<3xTYPE>
  onnx.Return
}

// CHECK-LABEL: @main_graph(
// CHECK-NEXT: %[[HIDDEN:.*]] = "onnx.Gemm"(%arg0, %arg1, %arg2)
// CHECK-NEXT: %[[OUT:.*]] = "onnx.Gemm"(%[[HIDDEN]], %arg1, %arg2)
// CHECK-NEXT: onnx.Return %[[OUT]]
func.func @main_graph(%x: tensor<?x8xTYPE>, %w: tensor<8x8xTYPE>, %c: tensor<8xTYPE>) -> tensor<*xTYPE> {
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "first"} : (tensor<?x8xTYPE>, tensor<8x8xTYPE>) -> tensor<?x8xTYPE>
  %1 = "onnx.Identity"(%0) : (tensor<?x8xTYPE>) -> tensor<?x8xTYPE>
  %2 = "onnx.Add"(%1, %c) : (tensor<?x8xTYPE>, tensor<8xTYPE>) -> tensor<?x8xTYPE>
  %3 = "onnx.MatMul"(%2, %w) : (tensor<?x8xTYPE>, tensor<8x8xTYPE>) -> tensor<?x8xTYPE>
  %4 = "onnx.Add"(%c, %3) : (tensor<8xTYPE>, tensor<?x8xTYPE>) -> tensor<?x8xTYPE>
  onnx.Return %4 : tensor<?x8xTYPE>
}
"onnx.EntryPoint"() {func = @main_graph} : () -> ()
