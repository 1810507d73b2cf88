// Verified inputs that isomer cannot check, and that tensor-simplify must survive.
//
// RUN: isomer-opt %s --allow-unregistered-dialect --tensor-simplify | FileCheck %s

// CHECK: %[[OWN:.*]] = tosa.transpose %[[OWN]]
// CHECK: tosa.transpose %[[OWN]]
%own = tosa.transpose %own {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
%inner = scf.execute_region -> tensor<2x2xf32> {
  %t = tosa.transpose %own {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  scf.yield %t : tensor<2x2xf32>
}
"some.use"(%inner) : (tensor<2x2xf32>) -> ()

// CHECK-LABEL: @unreachable_cycle
// CHECK-NEXT: return %arg0
func.func @unreachable_cycle(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
^dead:
  %t = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %t : tensor<2x2xf32>
}

// CHECK-LABEL: @per_axis
// CHECK-NEXT: tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>}
// CHECK-NEXT: return
!q = !quant.uniform<i8:f32:0, {0.5, 2.0}>
func.func @per_axis(%x: tensor<2x1x2x!q>) -> tensor<2x2x1x!q> {
  %t = tosa.transpose %x {perms = array<i32: 2, 1, 0>} : (tensor<2x1x2x!q>) -> tensor<2x1x2x!q>
  %r = tosa.transpose %t {perms = array<i32: 0, 2, 1>} : (tensor<2x1x2x!q>) -> tensor<2x2x1x!q>
  return %r : tensor<2x2x1x!q>
}

// CHECK-LABEL: @resource
// CHECK: tosa.add %arg0,
func.func @resource(%x: tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN> {
  %k = "tosa.const"() {values = dense_resource<__elided__> : tensor<2xf8E4M3FN>} : () -> tensor<2xf8E4M3FN>
  %r = tosa.add %k, %x : (tensor<2xf8E4M3FN>, tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// CHECK-LABEL: @unranked
// CHECK-NEXT: return %arg0
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %k = onnx.Constant dense<1.0> : tensor<f32>
  %r = "onnx.Mul"(%x, %k) : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// The constant may raise the rank.
// CHECK-LABEL: @unranked_times_vector
// CHECK: (tensor<*xf32>, tensor<1xf32>)
func.func @unranked_times_vector(%x: tensor<*xf32>) -> tensor<*xf32> {
  %k = onnx.Constant dense<1.0> : tensor<1xf32>
  %r = "onnx.Mul"(%x, %k) : (tensor<*xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
