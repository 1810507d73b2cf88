// ONNX ops against their namesakes in other dialects, and against each other.
//
// RUN: split-file %s %t
// RUN: isomer check %t/other.mlir %t/onnx.mlir --require=proved
// RUN: isomer check %t/other.mlir %t/onnx.mlir --require=proved --fp=exact
// RUN: isomer check %t/onnx.mlir %t/other.mlir --require=proved --fp=exact
//
// TOSA allows a larger error than ONNX.
// RUN: isomer check %t/onnx.mlir %t/other.mlir --function=matmul | FileCheck %s --check-prefix=LOOSER
// LOOSER: @matmul is tested
//
// RUN: exits 1 isomer check %t/onnx.mlir %t/wrong.mlir --function=slice | FileCheck %s
// CHECK: @slice is different

//--- onnx.mlir
func.func @matmul(%a: tensor<2x6x16xf32>, %b: tensor<2x16x5xf32>) -> tensor<2x6x5xf32> {
  %r = "onnx.MatMul"(%a, %b) : (tensor<2x6x16xf32>, tensor<2x16x5xf32>) -> tensor<2x6x5xf32>
  return %r : tensor<2x6x5xf32>
}
func.func @gemm(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %none: none) -> tensor<?x?xf32> {
  %r = "onnx.Gemm"(%a, %b, %none) {transB = 1 : si64} : (tensor<?x?xf32>, tensor<?x?xf32>, none) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @slice(%x: tensor<?xf32>, %start: tensor<1xi64>, %end: tensor<1xi64>) -> tensor<?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @reverse(%x: tensor<100xi32>) -> tensor<100xi32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %back = onnx.Constant dense<-1> : tensor<1xi64>
  %least = onnx.Constant dense<-9223372036854775808> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %back, %least, %none, %back) : (tensor<100xi32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<100xi32>
  return %r : tensor<100xi32>
}
func.func @pad(%x: tensor<?x3xf32>, %fill: tensor<f32>) -> tensor<?x5xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %pads = onnx.Constant dense<[1, 2, 3, 0]> : tensor<4xi64>
  %r = "onnx.Pad"(%x, %pads, %fill, %none) : (tensor<?x3xf32>, tensor<4xi64>, tensor<f32>, none) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

//--- other.mlir
func.func @matmul(%a: tensor<2x6x16xf32>, %b: tensor<2x16x5xf32>) -> tensor<2x6x5xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.matmul %a, %b, %z, %z : (tensor<2x6x16xf32>, tensor<2x16x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x6x5xf32>
  return %r : tensor<2x6x5xf32>
}
func.func @gemm(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %none: none) -> tensor<?x?xf32> {
  %t = "onnx.Transpose"(%b) : (tensor<?x?xf32>) -> tensor<*xf32>
  %r = "onnx.MatMul"(%a, %t) : (tensor<?x?xf32>, tensor<*xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @slice(%x: tensor<?xf32>, %start: tensor<1xi64>, %end: tensor<1xi64>) -> tensor<?xf32> {
  %last = onnx.Constant dense<-1> : tensor<1xi64>
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %last, %one) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @reverse(%x: tensor<100xi32>) -> tensor<100xi32> {
  %r = tosa.reverse %x {axis = 0 : i32} : (tensor<100xi32>) -> tensor<100xi32>
  return %r : tensor<100xi32>
}
func.func @pad(%x: tensor<?x3xf32>, %fill: tensor<f32>) -> tensor<?x5xf32> {
  %value = tensor.extract %fill[] : tensor<f32>
  %r = tensor.pad %x low[1, 2] high[3, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

//--- wrong.mlir
func.func @slice(%x: tensor<?xf32>, %start: tensor<1xi64>, %end: tensor<1xi64>) -> tensor<?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %two = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %two) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
