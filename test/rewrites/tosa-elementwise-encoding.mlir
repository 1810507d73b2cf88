// RUN: isomer-opt %s --tosa-elementwise | FileCheck %s

// CHECK: linalg.elementwise {{.*}} -> tensor<4xf32, "layout">
func.func @keeps_encoding(%x: tensor<4xf32, "layout">) -> tensor<4xf32, "layout"> {
  %r = tosa.exp %x : (tensor<4xf32, "layout">) -> tensor<4xf32, "layout">
  return %r : tensor<4xf32, "layout">
}
