// Both rules from ONNX to TOSA fire, and are proved for each type.
//
// RUN: split-file %s %t
// RUN: for type in i8 ui16 i32 ui32; do sed "s/TYPE/$type/g" %t/{add,slice}.mlir; printf '// --%%s\n' ---; done > %t/all.mlir
// RUN: for type in i1 i64 bf16 f32; do sed "s/TYPE/$type/g" %t/slice.mlir; printf '// --%%s\n' ---; done >> %t/all.mlir
// RUN: isomer verify %t/all.mlir --rewrite=tensor-simplify --require=proved | FileCheck %s --check-prefix=PROVED
// PROVED: {{^}}32 proved{{$}}
// RUN: sed s/TYPE/i8/g %t/{add,slice,kept}.mlir | isomer-opt --tensor-simplify | FileCheck %s
//
// TOSA gives a float sum latitude that ONNX does not, so that rule is asked for.
// RUN: sed s/TYPE/f32/g %t/add.mlir > %t/floats.mlir
// RUN: isomer-opt %t/floats.mlir --tensor-simplify | not grep 'tosa\.add %%'
// RUN: isomer verify %t/floats.mlir --passes='tensor-simplify{enable=float-add-to-tosa}' --fp=exact --require=proved | FileCheck %s --check-prefix=FLOATS
// FLOATS: {{^}}4 proved{{$}}
// RUN: exits 3 isomer verify %t/floats.mlir --passes='tensor-simplify{enable=float-add-to-tosa}' --require=proved

//--- add.mlir
// CHECK-LABEL: @same_shapes
// CHECK-NEXT: %[[A:.*]] = tosa.cast %arg0 : (tensor<2x3xi8>) -> tensor<2x3xi32>
// CHECK-NEXT: %[[B:.*]] = tosa.cast %arg1
// CHECK-NEXT: %[[SUM:.*]] = tosa.add %[[A]], %[[B]]
// CHECK-NEXT: tosa.cast %[[SUM]] : (tensor<2x3xi32>) -> tensor<2x3xi8>
func.func @same_shapes(%a: tensor<2x3xTYPE>, %b: tensor<2x3xTYPE>) -> tensor<2x3xTYPE> {
  %r = "onnx.Add"(%a, %b) : (tensor<2x3xTYPE>, tensor<2x3xTYPE>) -> tensor<2x3xTYPE>
  return %r : tensor<2x3xTYPE>
}
// CHECK-LABEL: @same_ranks
// CHECK-NOT: tosa.reshape
// CHECK: tosa.add
func.func @same_ranks(%a: tensor<2x1xTYPE>, %b: tensor<1x3xTYPE>) -> tensor<?x3xTYPE> {
  %r = "onnx.Add"(%a, %b) : (tensor<2x1xTYPE>, tensor<1x3xTYPE>) -> tensor<?x3xTYPE>
  return %r : tensor<?x3xTYPE>
}
// CHECK-LABEL: @expand_right
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<1x2xi8>
// CHECK: tosa.add
func.func @expand_right(%a: tensor<2x2xTYPE>, %b: tensor<2xTYPE>) -> tensor<2x2xTYPE> {
  %r = "onnx.Add"(%a, %b) : (tensor<2x2xTYPE>, tensor<2xTYPE>) -> tensor<2x2xTYPE>
  return %r : tensor<2x2xTYPE>
}
// CHECK-LABEL: @expand_left
// CHECK: tosa.reshape %arg0, {{.*}} -> tensor<1x1x1xi8>
// CHECK: tosa.add
func.func @expand_left(%a: tensor<TYPE>, %b: tensor<2x1x4xTYPE>) -> tensor<*xTYPE> {
  %r = "onnx.Add"(%a, %b) : (tensor<TYPE>, tensor<2x1x4xTYPE>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

//--- slice.mlir
// CHECK-LABEL: @slice
// CHECK-DAG: %[[START:.*]] = tosa.const_shape {values = dense<[1, 0]>
// CHECK-DAG: %[[SIZE:.*]] = tosa.const_shape {values = dense<[3, 2]>
// CHECK: tosa.slice %arg0, %[[START]], %[[SIZE]]
func.func @slice(%x: tensor<4x5xTYPE>) -> tensor<3x2xTYPE> {
  %none = "onnx.NoValue"() {value} : () -> none
  %starts = "onnx.Constant"() {value_ints = [1, 0]} : () -> tensor<2xi64>
  %ends = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %starts, %ends, %none, %none) : (tensor<4x5xTYPE>, tensor<2xi64>, tensor<2xi64>, none, none) -> tensor<3x2xTYPE>
  return %r : tensor<3x2xTYPE>
}
// CHECK-LABEL: @slice_with_axes_and_steps
// CHECK: tosa.slice
func.func @slice_with_axes_and_steps(%x: tensor<4x5xTYPE>) -> tensor<*xTYPE> {
  %ones = onnx.Constant dense<1> : tensor<2xi32>
  %ends = onnx.Constant dense<[2, 5]> : tensor<2xi32>
  %axes = onnx.Constant dense<[0, -1]> : tensor<2xi32>
  %r = "onnx.Slice"(%x, %ones, %ends, %axes, %ones) : (tensor<4x5xTYPE>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xTYPE>
  return %r : tensor<*xTYPE>
}

//--- kept.mlir
// CHECK-LABEL: @may_overflow_or_be_empty
// CHECK-COUNT-3: onnx.Add
func.func @may_overflow_or_be_empty(%a: tensor<2xi64>, %b: tensor<1xi64>, %c: tensor<?xi8>, %d: tensor<1xi8>, %e: tensor<0xi8>) -> (tensor<2xi64>, tensor<?xi8>, tensor<0xi8>) {
  %r = "onnx.Add"(%a, %b) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  %s = "onnx.Add"(%c, %d) : (tensor<?xi8>, tensor<1xi8>) -> tensor<?xi8>
  %t = "onnx.Add"(%d, %e) : (tensor<1xi8>, tensor<0xi8>) -> tensor<0xi8>
  return %r, %s, %t : tensor<2xi64>, tensor<?xi8>, tensor<0xi8>
}
// CHECK-LABEL: @may_clamp
// CHECK-COUNT-2: onnx.Slice
func.func @may_clamp(%x: tensor<?xf32>, %y: tensor<4xf32>, %n: tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<?xf32>
  %s = "onnx.Slice"(%y, %start, %n, %none, %none) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<?xf32>
  return %r, %s : tensor<?xf32>, tensor<?xf32>
}
