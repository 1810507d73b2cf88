// Each function is the witness of the guard that it is named after: correct, or
// left alone, with every guard, and refuted without that one.
//
// RUN: isomer verify %s --rewrite=tosa-elementwise --require=proved
// RUN: isomer list guards | awk '$1 == "tosa-elementwise" { print $2 }' > %t
// RUN: for guard in $(cat %t); do \
// RUN:   exits 1 isomer verify %s --rewrite=tosa-elementwise --drop-guard=$guard --function=$guard || exit 1; \
// RUN: done | FileCheck %s
//
// RUN: exits 1 isomer verify %s --rewrite=tosa-elementwise --as-published | FileCheck %s --check-prefix=PUBLISHED
// PUBLISHED: @dynamic-broadcast is different
// PUBLISHED: {{^}}{{[0-9]+}} unchanged, 1 different, 3 crashed

// CHECK: @ranked-result crashed
func.func @"ranked-result"(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<*xf32> {
  %r = tosa.add %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK: @ranked-operands crashed
func.func @"ranked-operands"(%a: tensor<*xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.add %a, %b : (tensor<*xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @result-type crashed
func.func @"result-type"(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<4xf32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %z : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @static-broadcast crashed
func.func @"static-broadcast"(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.add %a, %b : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @dynamic-broadcast is different after tosa-elementwise (pattern TosaToElementwise)
func.func @"dynamic-broadcast"(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @float-unary crashed
func.func @"float-unary"(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = tosa.abs %a : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @not-i1 is different
func.func @"not-i1"(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %r = tosa.add %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK: @signless-int crashed
func.func @"signless-int"(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.add %a, %b : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// CHECK: @mul-shift-zero is different
func.func @"mul-shift-zero"(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %z = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %z : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @mul-same-type crashed
func.func @"mul-same-type"(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %z : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @nan-propagate is different
func.func @"nan-propagate"(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// RUN: isomer-opt %s --tosa-elementwise | FileCheck %s --check-prefix=KEPT
// RUN: mlir-opt %s --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tosa-elementwise)' | FileCheck %s --check-prefix=KEPT
// KEPT: linalg.elementwise kind=#linalg.elementwise_kind<add>
// KEPT: tosa.sin
func.func @no_kind(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.sin %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
