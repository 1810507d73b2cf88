// RUN: isomer-opt %s --mlp-offload > %t
// RUN: FileCheck %s < %t
// RUN: isomer-opt %t --mlp-offload | diff - %t
// RUN: mlir-opt %s --load-pass-plugin=%plugin --pass-pipeline='builtin.module(mlp-offload)' | diff - %t
//
// RUN: for fp in spec exact relaxed; do isomer verify %s --rewrite=mlp-offload --fp=$fp | tail -1; done | FileCheck %s --check-prefix=PROVED
// PROVED-COUNT-3: {{^}}6 proved, 4 unchanged{{$}}
// RUN: isomer verify %s --rewrite=mlp-offload --exec=host --function=static | FileCheck %s --check-prefix=HOST
// RUN: isomer verify %s --rewrite=mlp-offload --exec=host --function=dynamic | FileCheck %s --check-prefix=HOST
// HOST: is tested {{.*}} the IR is proved
//
// It declares a function, which a pass on one function must not do.
// RUN: not isomer-opt %s --pass-pipeline='builtin.module(func.func(mlp-offload))' 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: unable to schedule pass

// CHECK: func.func private @mlp_external(tensor<?x?x?xf32>, tensor<?x?x?xf32>, i32, i32, i32) -> tensor<?x?x?xf32>

// CHECK-LABEL: @static
// CHECK-NOT: scf.if
// CHECK-COUNT-3: arith.index_cast
// CHECK-NEXT: call @mlp_external
// CHECK-NOT: tosa.matmul
func.func @static(%a: tensor<1x2x4xf32>, %b: tensor<1x4x8xf32>) -> tensor<1x2x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x2x4xf32>, tensor<1x4x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x8xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x2x8xf32>) -> tensor<1x2x8xf32>
  return %r : tensor<1x2x8xf32>
}

// CHECK-LABEL: @largest
// CHECK: call @mlp_external
func.func @largest(%a: tensor<1x2147483647x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x2147483647x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x2147483647x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2147483647x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x2147483647x1xf32>) -> tensor<1x2147483647x1xf32>
  return %r : tensor<1x2147483647x1xf32>
}

// CHECK-LABEL: @rows
// CHECK: %[[MOST:.*]] = arith.constant 2147483647
// CHECK-NEXT: %[[FITS:.*]] = arith.cmpi sle, %{{.*}}, %[[MOST]]
// CHECK-NEXT: scf.if %[[FITS]]
// CHECK: call @mlp_external
// CHECK: else
// CHECK-NEXT: tosa.matmul
// CHECK-NEXT: tosa.clamp
func.func @rows(%a: tensor<1x?x4xf32>, %b: tensor<1x4x8xf32>) -> tensor<1x?x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x?x4xf32>, tensor<1x4x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x8xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  return %r : tensor<1x?x8xf32>
}

// CHECK-LABEL: @dynamic
// CHECK-COUNT-5: arith.cmpi
// CHECK: call @mlp_external
func.func @dynamic(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// CHECK-LABEL: @precise_result
// CHECK: call @mlp_external
func.func @precise_result(%a: tensor<?x?x4xf32>, %b: tensor<1x?x?xf32>) -> tensor<1x2x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<?x?x4xf32>, tensor<1x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x8xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x2x8xf32>) -> tensor<1x2x8xf32>
  return %r : tensor<1x2x8xf32>
}

// CHECK-LABEL: @vague_result
// CHECK: call @mlp_external
func.func @vague_result(%a: tensor<1x2x4xf32>, %b: tensor<1x4x8xf32>) -> tensor<*xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x2x4xf32>, tensor<1x4x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @too_large
// CHECK-NOT: call @
func.func @too_large(%a: tensor<1x1x2147483648xf32>, %b: tensor<1x2147483648x1xf32>) -> tensor<1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x2147483648xf32>, tensor<1x2147483648x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

func.func @negative_zero(%a: tensor<1x1x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = -0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

func.func @two_uses(%a: tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r, %p : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}

func.func @unknown_zero_point(%a: tensor<1x1x1xf32>, %zero: tensor<1xf32>) -> tensor<1x1x1xf32> {
  %p = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
