// Each op and element type that tosa-elementwise converts is proved, with every
// kind of broadcast. TYPE stands for each of the types in turn.
//
// RUN: split-file %s %t
// RUN: for type in f16 bf16 f32 f64; do sed "s/TYPE/$type/g" %t/floats.mlir %t/numbers.mlir; echo '// -----'; done > %t/all.mlir
// RUN: for type in i4 i8 i16 i32 i48 i64; do sed "s/TYPE/$type/g" %t/numbers.mlir; echo '// -----'; done >> %t/all.mlir
// RUN: for type in i32 i64; do sed "s/TYPE/$type/g" %t/division.mlir; echo '// -----'; done >> %t/all.mlir
// RUN: for type in i1 ui8 i8 f16 f32; do sed "s/TYPE/$type/g" %t/select.mlir; echo '// -----'; done >> %t/all.mlir
// RUN: cat %t/shapes.mlir >> %t/all.mlir
//
// RUN: isomer verify %t/all.mlir --rewrite=tosa-elementwise --require=proved | FileCheck %s
// CHECK: {{^}}110 proved{{$}}
// RUN: isomer-opt %t/all.mlir --split-input-file --tosa-elementwise | not grep -E '= tosa\.'

//--- floats.mlir
func.func @abs(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.abs %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @ceil(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.ceil %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @floor(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.floor %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @exp(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.exp %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @log(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.log %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @rsqrt(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.rsqrt %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @tanh(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.tanh %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @erf(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.erf %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @reciprocal(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.reciprocal %a : (tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @negate(%a: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xTYPE>}> : () -> tensor<1xTYPE>
  %r = tosa.negate %a, %z, %z : (tensor<?x3xTYPE>, tensor<1xTYPE>, tensor<1xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @pow(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.pow %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}

//--- numbers.mlir
func.func @add(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.add %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @sub(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.sub %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @maximum(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.maximum %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @minimum(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.minimum %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
func.func @mul(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %z : (tensor<?x3xTYPE>, tensor<1x?xTYPE>, tensor<1xi8>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}

//--- division.mlir
func.func @intdiv(%a: tensor<?x3xTYPE>, %b: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.intdiv %a, %b : (tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}

//--- select.mlir
func.func @select(%a: tensor<?x?xi1>, %b: tensor<?x3xTYPE>, %c: tensor<1x?xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.select %a, %b, %c : (tensor<?x?xi1>, tensor<?x3xTYPE>, tensor<1x?xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}

//--- shapes.mlir
func.func @scalars(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = tosa.sub %a, %b : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @static(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.sub %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
func.func @both_stretched(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.sub %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.sub %a, %b : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @dynamic_and_static(%a: tensor<?xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.sub %a, %b : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @looser_result(%a: tensor<4xf32>, %b: tensor<1xf32>) -> tensor<?xf32> {
  %r = tosa.sub %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tighter_result(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<4xf32> {
  %r = tosa.sub %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @all_ones(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<?xf32> {
  %r = tosa.sub %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @integers_ignore_nan_mode(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
