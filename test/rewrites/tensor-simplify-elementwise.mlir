// Each elementwise rule fires in each dialect that it has, and is proved. TYPE
// stands for each of the types in turn, with the constants ONE, ZERO and FIVE.
//
// RUN: split-file %s %t
// RUN: floats() { sed "s/TYPE/$1/g; s/ONE/1.0/; s/ZERO/-0.0/; s/FIVE/5.0/" "${@:2}"; printf '// --%%s\n' ---; }; \
// RUN: integers() { sed "s/TYPE/$1/g; s/ONE/1/; s/ZERO/0/; s/FIVE/5/" "${@:2}"; printf '// --%%s\n' ---; }; \
// RUN: { for type in i8 i32 ui64; do integers $type %t/{tosa,onnx,tosa-integers,onnx-integers}.mlir; done; \
// RUN:   for type in i5 i48; do integers $type %t/{tosa,tosa-integers}.mlir; done; \
// RUN:   for type in f16 bf16 f32 f64; do floats $type %t/{tosa,onnx}.mlir; done; \
// RUN:   cat %t/booleans.mlir; } > %t/all.mlir
//
// RUN: isomer verify %t/all.mlir --rewrite=tensor-simplify --require=proved | FileCheck %s --check-prefix=PROVED
// RUN: isomer verify %t/all.mlir --rewrite=tensor-simplify --require=proved --fp=exact | FileCheck %s --check-prefix=PROVED
// PROVED: {{^}}94 proved{{$}}
// RUN: cat %t/{booleans,kept}.mlir >> %t/onnx-integers.mlir
// RUN: sed 's/TYPE/i64/g; s/ONE/1/; s/ZERO/0/; s/FIVE/5/' %t/{tosa,onnx,tosa-integers,onnx-integers}.mlir | isomer-opt --tensor-simplify | FileCheck %s

//--- tosa.mlir
// CHECK-LABEL: @mul_one_tosa
// CHECK-NEXT: return %arg0
func.func @mul_one_tosa(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %k = "tosa.const"() <{values = dense<ONE> : tensor<1x3xTYPE>}> : () -> tensor<1x3xTYPE>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %k, %x, %s : (tensor<1x3xTYPE>, tensor<?x3xTYPE>, tensor<1xi8>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @mul_one_to_tile
// CHECK-NEXT: dense<[1, 4, 1]>
// CHECK-NEXT: tosa.tile %arg0
func.func @mul_one_to_tile(%x: tensor<?x1x3xTYPE>) -> tensor<?x4x3xTYPE> {
  %k = "tosa.const"() <{values = dense<ONE> : tensor<1x4x3xTYPE>}> : () -> tensor<1x4x3xTYPE>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %s : (tensor<?x1x3xTYPE>, tensor<1x4x3xTYPE>, tensor<1xi8>) -> tensor<?x4x3xTYPE>
  return %r : tensor<?x4x3xTYPE>
}
// CHECK-LABEL: @add_zero_tosa
// CHECK-NEXT: return %arg0
func.func @add_zero_tosa(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %k = "tosa.const"() <{values = dense<ZERO> : tensor<1x1xTYPE>}> : () -> tensor<1x1xTYPE>
  %r = tosa.add %x, %k : (tensor<?x3xTYPE>, tensor<1x1xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @add_self_tosa
// CHECK: %[[TWO:[0-9]+]] = {{.*}}dense<2> : tensor<1x1xi64>
// CHECK: tosa.mul %arg0, %[[TWO]]
func.func @add_self_tosa(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = tosa.add %x, %x : (tensor<?x3xTYPE>, tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @constant_right_tosa
// CHECK: tosa.add %arg0,
// CHECK: tosa.mul %arg0,
// CHECK: tosa.equal %arg0,
func.func @constant_right_tosa(%x: tensor<?xTYPE>) -> (tensor<?xTYPE>, tensor<?xTYPE>, tensor<?xi1>) {
  %k = "tosa.const"() <{values = dense<FIVE> : tensor<1xTYPE>}> : () -> tensor<1xTYPE>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.add %k, %x : (tensor<1xTYPE>, tensor<?xTYPE>) -> tensor<?xTYPE>
  %b = tosa.mul %k, %x, %s : (tensor<1xTYPE>, tensor<?xTYPE>, tensor<1xi8>) -> tensor<?xTYPE>
  %c = tosa.equal %k, %x : (tensor<1xTYPE>, tensor<?xTYPE>) -> tensor<?xi1>
  return %a, %b, %c : tensor<?xTYPE>, tensor<?xTYPE>, tensor<?xi1>
}

//--- onnx.mlir
// CHECK-LABEL: @mul_one_onnx
// CHECK-NEXT: return %arg0
func.func @mul_one_onnx(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %k = onnx.Constant dense<ONE> : tensor<3xTYPE>
  %r = "onnx.Mul"(%x, %k) : (tensor<?x3xTYPE>, tensor<3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @add_zero_onnx
// CHECK-NEXT: return %arg0
func.func @add_zero_onnx(%x: tensor<?x?xTYPE>) -> tensor<?x?xTYPE> {
  %k = onnx.Constant dense<ZERO> : tensor<TYPE>
  %r = "onnx.Add"(%k, %x) : (tensor<TYPE>, tensor<?x?xTYPE>) -> tensor<?x?xTYPE>
  return %r : tensor<?x?xTYPE>
}
// CHECK-LABEL: @splat_to_scalar
// CHECK-COUNT-4: (tensor<?x3xi64>, tensor<i64>)
func.func @splat_to_scalar(%x: tensor<?x3xTYPE>) -> (tensor<?x3xTYPE>, tensor<?x3xTYPE>, tensor<?x3xTYPE>, tensor<*xTYPE>) {
  %k = onnx.Constant dense<FIVE> : tensor<1x3xTYPE>
  %a = "onnx.Add"(%x, %k) : (tensor<?x3xTYPE>, tensor<1x3xTYPE>) -> tensor<?x3xTYPE>
  %b = "onnx.Sub"(%x, %k) : (tensor<?x3xTYPE>, tensor<1x3xTYPE>) -> tensor<?x3xTYPE>
  %c = "onnx.Mul"(%x, %k) : (tensor<?x3xTYPE>, tensor<1x3xTYPE>) -> tensor<?x3xTYPE>
  %d = "onnx.Div"(%x, %k) : (tensor<?x3xTYPE>, tensor<1x3xTYPE>) -> tensor<*xTYPE>
  return %a, %b, %c, %d : tensor<?x3xTYPE>, tensor<?x3xTYPE>, tensor<?x3xTYPE>, tensor<*xTYPE>
}
// CHECK-LABEL: @add_self_onnx
// CHECK-NEXT: %[[TWO:.*]] = onnx.Constant dense<2> : tensor<i64>
// CHECK-NEXT: "onnx.Mul"(%arg0, %[[TWO]])
func.func @add_self_onnx(%x: tensor<?x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = "onnx.Add"(%x, %x) : (tensor<?x3xTYPE>, tensor<?x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @constant_right_onnx
// CHECK: "onnx.Add"(%arg0,
// CHECK: "onnx.Mul"(%arg0,
func.func @constant_right_onnx(%x: tensor<?xTYPE>) -> (tensor<3xTYPE>, tensor<3xTYPE>) {
  %k = onnx.Constant dense<FIVE> : tensor<3xTYPE>
  %a = "onnx.Add"(%k, %x) : (tensor<3xTYPE>, tensor<?xTYPE>) -> tensor<3xTYPE>
  %b = "onnx.Mul"(%k, %x) : (tensor<3xTYPE>, tensor<?xTYPE>) -> tensor<3xTYPE>
  return %a, %b : tensor<3xTYPE>, tensor<3xTYPE>
}

//--- tosa-integers.mlir
// CHECK-LABEL: @mul_zero_tosa
// CHECK-NEXT: tosa.const
// CHECK-NEXT: return
func.func @mul_zero_tosa(%x: tensor<?x1xTYPE>, %s: tensor<1xi8>) -> tensor<2x3xTYPE> {
  %k = "tosa.const"() <{values = dense<0> : tensor<2x3xTYPE>}> : () -> tensor<2x3xTYPE>
  %r = tosa.mul %x, %k, %s : (tensor<?x1xTYPE>, tensor<2x3xTYPE>, tensor<1xi8>) -> tensor<2x3xTYPE>
  return %r : tensor<2x3xTYPE>
}
// CHECK-LABEL: @constant_right_bitwise
// CHECK-COUNT-3: tosa.bitwise_{{[a-z]+}} %arg0,
func.func @constant_right_bitwise(%x: tensor<?xTYPE>) -> (tensor<?xTYPE>, tensor<?xTYPE>, tensor<?xTYPE>) {
  %k = "tosa.const"() <{values = dense<5> : tensor<1xTYPE>}> : () -> tensor<1xTYPE>
  %a = tosa.bitwise_and %k, %x : (tensor<1xTYPE>, tensor<?xTYPE>) -> tensor<?xTYPE>
  %b = tosa.bitwise_or %k, %x : (tensor<1xTYPE>, tensor<?xTYPE>) -> tensor<?xTYPE>
  %c = tosa.bitwise_xor %k, %x : (tensor<1xTYPE>, tensor<?xTYPE>) -> tensor<?xTYPE>
  return %a, %b, %c : tensor<?xTYPE>, tensor<?xTYPE>, tensor<?xTYPE>
}

//--- onnx-integers.mlir
// CHECK-LABEL: @mul_zero_onnx
// CHECK-NEXT: onnx.Constant
// CHECK-NEXT: return
func.func @mul_zero_onnx(%x: tensor<?xTYPE>) -> tensor<2x3xTYPE> {
  %k = onnx.Constant dense<0> : tensor<2x3xTYPE>
  %r = "onnx.Mul"(%x, %k) : (tensor<?xTYPE>, tensor<2x3xTYPE>) -> tensor<2x3xTYPE>
  return %r : tensor<2x3xTYPE>
}

//--- booleans.mlir
// CHECK-LABEL: @booleans
// CHECK-COUNT-3: tosa.logical_{{[a-z]+}} %arg0,
// CHECK-NEXT: return {{.*}}, %arg0 :
func.func @booleans(%x: tensor<?xi1>) -> (tensor<?xi1>, tensor<?xi1>, tensor<?xi1>, tensor<?xi1>) {
  %k = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.logical_and %k, %x : (tensor<1xi1>, tensor<?xi1>) -> tensor<?xi1>
  %b = tosa.logical_or %k, %x : (tensor<1xi1>, tensor<?xi1>) -> tensor<?xi1>
  %c = tosa.logical_xor %k, %x : (tensor<1xi1>, tensor<?xi1>) -> tensor<?xi1>
  %d = tosa.mul %x, %k, %s : (tensor<?xi1>, tensor<1xi1>, tensor<1xi8>) -> tensor<?xi1>
  return %a, %b, %c, %d : tensor<?xi1>, tensor<?xi1>, tensor<?xi1>, tensor<?xi1>
}

//--- kept.mlir
!q = tensor<4x!quant.uniform<i8:f32, 0.5:3>>
// CHECK-LABEL: @quantized
// CHECK: tosa.mul %arg0
// CHECK: tosa.mul %arg0
// CHECK: tosa.add %arg0
// CHECK: tosa.add %arg0, %arg0
func.func @quantized(%x: !q) -> (!q, !q, !q, !q) {
  %one = "tosa.const"() <{values = dense<1> : tensor<4xi8>}> : () -> !q
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi8>}> : () -> !q
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %one, %s : (!q, !q, tensor<1xi8>) -> !q
  %b = tosa.mul %x, %zero, %s : (!q, !q, tensor<1xi8>) -> !q
  %c = tosa.add %x, %zero : (!q, !q) -> !q
  %d = tosa.add %x, %x : (!q, !q) -> !q
  return %a, %b, %c, %d : !q, !q, !q, !q
}
// CHECK-LABEL: @no_two
// CHECK-COUNT-3: tosa.add
func.func @no_two(%x: tensor<4xi1>, %y: tensor<4xi2>, %z: tensor<*xf32>) -> (tensor<4xi1>, tensor<4xi2>, tensor<*xf32>) {
  %a = tosa.add %x, %x : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %b = tosa.add %y, %y : (tensor<4xi2>, tensor<4xi2>) -> tensor<4xi2>
  %c = tosa.add %z, %z : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %a, %b, %c : tensor<4xi1>, tensor<4xi2>, tensor<*xf32>
}
