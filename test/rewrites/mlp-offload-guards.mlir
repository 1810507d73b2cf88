// Each function is the witness of the guard that it is named after: correct, or
// left alone, with every guard, and refuted without that one.
//
// RUN: isomer verify %s --rewrite=mlp-offload --require=proved
// RUN: isomer list guards | awk '$1 == "mlp-offload" { print $2 }' > %t
// RUN: for guard in $(cat %t); do \
// RUN:   exits 1 isomer verify %s --rewrite=mlp-offload --drop-guard=$guard --function=$guard || exit 1; \
// RUN: done | FileCheck %s
//
// RUN: exits 1 isomer verify %s --rewrite=mlp-offload --as-published | FileCheck %s --check-prefix=PUBLISHED
// PUBLISHED: {{^}}2 unchanged, 5 different

// CHECK: @f32-elements is different
// CHECK-NEXT: @mlp_external takes other elements
// It has a module of its own, since one module has one type for the kernel.
module {
  func.func @"f32-elements"(%a: tensor<1x1x1xf16>, %b: tensor<1x1x1xf16>) -> tensor<1x1x1xf32> {
    %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
    %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x1xf16>, tensor<1x1x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf32>
    %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    return %r : tensor<1x1x1xf32>
  }
}

// CHECK: @lower-bound-zero is different
// CHECK: before = -1.0
// CHECK-NEXT: after = 0.0
func.func @"lower-bound-zero"(%a: tensor<1x1x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = -1.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK: @upper-bound-inf is different
// CHECK: after = inf
func.func @"upper-bound-inf"(%a: tensor<1x1x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 3.40282347E+38 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK: @nan-propagate is different
// CHECK: before = 0.0
// CHECK-NEXT: after = nan
func.func @"nan-propagate"(%a: tensor<1x1x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK: @ranked-operands is different
// CHECK-NEXT: uninitialised: result 0 at [1, 0, 0]
func.func @"ranked-operands"(%a: tensor<2x1x1xf32>, %b: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %x = tensor.cast %a : tensor<2x1x1xf32> to tensor<*xf32>
  %y = tensor.cast %b : tensor<2x1x1xf32> to tensor<*xf32>
  %p = tosa.matmul %x, %y, %zero, %zero : (tensor<*xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
  return %r : tensor<2x1x1xf32>
}

// CHECK: @batch-one is different
// CHECK-NEXT: uninitialised: result 0 at [1, 0, 0]
func.func @"batch-one"(%a: tensor<?x1x1xf32>, %b: tensor<?x1x1xf32>) -> tensor<?x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x1x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<?x1x1xf32>) -> tensor<?x1x1xf32>
  return %r : tensor<?x1x1xf32>
}

// CHECK: @dims-fit-i32 is different
// CHECK-NEXT: its assumption does not hold in llvm.intr.assume at definitions:12:3
// CHECK: tensor<1x2147483648x1xf32>
func.func @"dims-fit-i32"(%a: tensor<1x?x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x?x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p = tosa.matmul %a, %b, %zero, %zero : (tensor<1x?x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x1xf32>
  %r = tosa.clamp %p {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return %r : tensor<1x?x1xf32>
}
