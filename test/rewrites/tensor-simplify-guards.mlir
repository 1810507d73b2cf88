// Each function is the witness of the guard that it is named after: correct, or
// left alone, with every guard, and refuted without that one. Two never end
// without it, so they get little time.
//
// RUN: isomer verify %s --rewrite=tensor-simplify --require=proved
// RUN: isomer list guards | awk '$1 == "tensor-simplify" { print $2 }' > %t
// RUN: for guard in $(cat %t); do \
// RUN:   case $guard in not-yet-scalar | other-not-constant) time=0.5 ;; *) time=30 ;; esac; \
// RUN:   exits 1 isomer verify %s --rewrite=tensor-simplify --drop-guard=$guard --function=$guard --timeout=$time || exit 1; \
// RUN: done | FileCheck %s
//
// RUN: exits 1 isomer verify %s --rewrite=tensor-simplify --as-published | FileCheck %s --check-prefix=PUBLISHED
// PUBLISHED: @gemm-bias-unidirectional is different
// PUBLISHED: @negative-zero is different
// PUBLISHED: @ends-in-bounds is different

// CHECK: @same-type crashed
func.func @"same-type"(%x: tensor<2x2xf32>) -> tensor<?x?xf32> {
  %r = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<2x2xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK: @result-type crashed
func.func @"result-type"(%x: tensor<2x3x4xf32>) -> tensor<5x5x5xf32> {
  %t = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x3x4xf32>) -> tensor<?x?x?xf32>
  %r = tosa.transpose %t {perms = array<i32: 0, 2, 1>} : (tensor<?x?x?xf32>) -> tensor<5x5x5xf32>
  return %r : tensor<5x5x5xf32>
}

// CHECK: @perm-known is different
func.func @"perm-known"(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = "onnx.Transpose"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @identity-perm is different after tensor-simplify (pattern TosaTransposeNoop)
func.func @"identity-perm"(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @order-kept is different
func.func @"order-kept"(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK: @one-dynamic-dim crashed
func.func @"one-dynamic-dim"(%x: tensor<?x1x?xf32>) -> tensor<1x?x?xf32> {
  %r = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<?x1x?xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}

// CHECK: @no-zero-extent is different
func.func @"no-zero-extent"(%x: tensor<0x1xf32>, %y: tensor<1xf32>) -> (tensor<1x0xf32>, tensor<1xf32>) {
  %r = "onnx.Transpose"(%x) {perm = [1, 0]} : (tensor<0x1xf32>) -> tensor<1x0xf32>
  return %r, %y : tensor<1x0xf32>, tensor<1xf32>
}

// CHECK: @unit-dims-only is different
func.func @"unit-dims-only"(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %t = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %t, %s : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK: @swaps-last-two is different
func.func @"swaps-last-two"(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %t = "onnx.Transpose"(%b) {perm = [0, 1]} : (tensor<2x2xf32>) -> tensor<?x?xf32>
  %r = "onnx.MatMul"(%a, %t) : (tensor<2x2xf32>, tensor<?x?xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @flag-was-zero is different
func.func @"flag-was-zero"(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %t = "onnx.Transpose"(%a) {perm = [1, 0]} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = "onnx.Gemm"(%t, %b, %none) {transA = 1 : si64} : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @rank-two crashed
// CHECK-NEXT: needs factors of rank 2
func.func @"rank-two"(%a: tensor<3xf32>, %b: tensor<4x3xf32>) -> tensor<*xf32> {
  %t = "onnx.Transpose"(%b) {perm = [1, 0]} : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %r = "onnx.MatMul"(%a, %t) : (tensor<3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK: @no-bias-yet is different
func.func @"no-bias-yet"(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<2x2xf32> {
  %g = "onnx.Gemm"(%a, %a, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r = "onnx.Add"(%g, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @reset-beta is different
func.func @"reset-beta"(%a: tensor<2x2xf32>, %c: tensor<2xf32>) -> tensor<2x2xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %g = "onnx.Gemm"(%a, %a, %none) {beta = 0.5 : f32} : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %r = "onnx.Add"(%g, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @gemm-bias-rank crashed
// CHECK-NEXT: cannot broadcast the bias
func.func @"gemm-bias-rank"(%a: tensor<2x2xf32>, %c: tensor<5x2x2xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %g = "onnx.Gemm"(%a, %a, %none) : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %r = "onnx.Add"(%g, %c) : (tensor<2x2xf32>, tensor<5x2x2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK: @gemm-bias-unidirectional is different
func.func @"gemm-bias-unidirectional"(%a: tensor<?x2xf32>, %b: tensor<2x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %g = "onnx.Gemm"(%a, %b, %none) : (tensor<?x2xf32>, tensor<2x4xf32>, none) -> tensor<?x4xf32>
  %r = "onnx.Add"(%g, %c) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK: @rank-at-least-two crashed
func.func @"rank-at-least-two"(%a: tensor<2x2x3xf32>, %b: tensor<3xf32>) -> tensor<2x2xf32> {
  %p = "onnx.MatMul"(%a, %b) : (tensor<2x2x3xf32>, tensor<3xf32>) -> tensor<2x2xf32>
  %r = "onnx.Transpose"(%p) {perm = [1, 0]} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK: @no-broadcast is different
func.func @"no-broadcast"(%x: tensor<?xf32>) -> tensor<?xf32> {
  %k = onnx.Constant dense<1.0> : tensor<3xf32>
  %r = "onnx.Mul"(%x, %k) : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @shift-zero is different
func.func @"shift-zero"(%x: tensor<4xi32>) -> tensor<4xi32> {
  %k = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %s = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %s : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @same-element-type crashed
func.func @"same-element-type"(%x: tensor<1xi8>) -> tensor<4xi32> {
  %k = "tosa.const"() <{values = dense<1> : tensor<4xi8>}> : () -> tensor<4xi8>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %s : (tensor<1xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @static-shapes is different
func.func @"static-shapes"(%x: tensor<?x1xf32>) -> tensor<4x4xf32> {
  %k = "tosa.const"() <{values = dense<1.0> : tensor<4x4xf32>}> : () -> tensor<4x4xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %k, %s : (tensor<?x1xf32>, tensor<4x4xf32>, tensor<1xi8>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK: @negative-zero is different
func.func @"negative-zero"(%x: tensor<4xf32>) -> tensor<4xf32> {
  %k = onnx.Constant dense<0.0> : tensor<f32>
  %r = "onnx.Add"(%x, %k) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @integer-only is different
func.func @"integer-only"(%x: tensor<4xf32>) -> tensor<4xf32> {
  %k = onnx.Constant dense<0.0> : tensor<4xf32>
  %r = "onnx.Mul"(%x, %k) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @shape-from-other-operand is different
func.func @"shape-from-other-operand"(%x: tensor<4xf32>) -> tensor<*xf32> {
  %k = onnx.Constant dense<5.0> : tensor<3x4xf32>
  %r = "onnx.Sub"(%x, %k) : (tensor<4xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK: @not-yet-scalar crashed
func.func @"not-yet-scalar"(%x: tensor<4xf32>) -> tensor<4xf32> {
  %k = onnx.Constant dense<5.0> : tensor<f32>
  %r = "onnx.Sub"(%x, %k) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @rank-aligned crashed
func.func @"rank-aligned"(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = tosa.add %x, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @commutative is different
func.func @commutative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %k = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r = tosa.sub %k, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @other-not-constant crashed
func.func @"other-not-constant"() -> tensor<4xi32> {
  %a = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %b = "tosa.const"() <{values = dense<3> : tensor<4xi32>}> : () -> tensor<4xi32>
  %r = tosa.add %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @ranked-operands crashed
func.func @"ranked-operands"(%a: tensor<*xi32>, %b: tensor<2xi32>) -> tensor<2x2xi32> {
  %r = "onnx.Add"(%a, %b) : (tensor<*xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK: @leading-ones is different
func.func @"leading-ones"(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> tensor<2x2xi32> {
  %r = "onnx.Add"(%a, %b) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK: @no-overflow is different
func.func @"no-overflow"(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = "onnx.Add"(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @real-elements crashed
func.func @"real-elements"(%x: tensor<4xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<3> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<4xcomplex<f32>>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// CHECK: @unit-steps is different
func.func @"unit-steps"(%x: tensor<4xf32>) -> tensor<?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %step = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %step) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @starts-non-negative is different
func.func @"starts-non-negative"(%x: tensor<4xf32>) -> tensor<?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<-2> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @size-positive crashed
func.func @"size-positive"(%x: tensor<4xf32>) -> tensor<0xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %k, %k, %none, %none) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<0xf32>
  return %r : tensor<0xf32>
}

// CHECK: @ends-in-bounds is different
func.func @"ends-in-bounds"(%x: tensor<4xf32>) -> tensor<?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<1000> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @all-axes-in-order is different
func.func @"all-axes-in-order"(%x: tensor<3x3xf32>) -> tensor<2x2xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %end = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %axes = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %start, %end, %axes, %none) : (tensor<3x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, none) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
