// Verified inputs that onnx-combine must leave alone, and survive.
//
// RUN: isomer-opt %s --onnx-combine | FileCheck %s
//
// Without the dialect plugin, the ops are unregistered.
// RUN: mlir-opt %examples/gemm.mlir --allow-unregistered-dialect --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(onnx-combine)' | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: onnx.MatMul

// CHECK: %[[OWN:.*]] = "onnx.Identity"(%[[OWN]])
%own = "onnx.Identity"(%own) : (tensor<2xf32>) -> tensor<2xf32>

// CHECK: "onnx.PadConstantValue"
func.func @endless_pads(%x: tensor<?xf32>) -> tensor<*xf32> {
  %k = onnx.Constant {value = dense<1> : tensor<4000000000xi64>} : tensor<?xi64>
  %r = "onnx.PadConstantValue"(%x, %k) : (tensor<?xf32>, tensor<?xi64>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
