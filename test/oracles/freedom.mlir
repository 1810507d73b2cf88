// Freedom belongs to one op, and must not hide a gross error.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=10 | FileCheck %s

//--- before.mlir
// BEFORE returns one value twice.
// CHECK: @one_choice_two_signs is unknown
func.func @one_choice_two_signs(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y fastmath<nsz> : f32
  return %a, %a : f32, f32
}

// CHECK: @one_choice_half_kept is unknown
func.func @one_choice_half_kept(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y fastmath<nsz> : f32
  return %a, %a : f32, f32
}

// CHECK: @freedom_that_cancels is unknown
func.func @freedom_that_cancels(%x: f32) -> i32 {
  %r = arith.constant 0 : i32
  return %r : i32
}

// CHECK: @error_from_nowhere is tested
func.func @error_from_nowhere() -> f32 {
  %r = arith.constant 0x402DF854 : f32
  return %r : f32
}

// CHECK: @flag_of_a_cancelled_op is unknown
func.func @flag_of_a_cancelled_op(%x: f32, %y: f32) -> f32 {
  %a = arith.addf %x, %y : f32
  %n = arith.negf %a : f32
  %r = arith.negf %n fastmath<contract> : f32
  return %r : f32
}

// A sum of 1024 dense f16 terms may be almost anything.
// CHECK: @long_half_sum is different
func.func @long_half_sum(%a: tensor<2x1024xf16>, %b: tensor<1024x2xf16>, %c: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %p = linalg.matmul ins(%a, %b : tensor<2x1024xf16>, tensor<1024x2xf16>) outs(%c : tensor<2x2xf16>) -> tensor<2x2xf16>
  return %p : tensor<2x2xf16>
}

// CHECK: @too_large_to_run is different
// CHECK-NEXT: a value differs
// CHECK-NEXT: %a = sparse<
func.func @too_large_to_run(%a: tensor<4096x4096xf32>, %b: tensor<4096x4096xf32>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

// CHECK: @fused_sum_interchanged is proved
func.func @fused_sum_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = math.fma %a, %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK: @difference_interchanged is proved
func.func @difference_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.subf %sum, %a : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// This is no sum, so its order is fixed.
// CHECK: @alternation_interchanged is different
func.func @alternation_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.subf %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

//--- after.mlir
func.func @one_choice_two_signs(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y : f32
  %z = arith.constant 0.0 : f32
  %b = arith.addf %a, %z : f32
  return %a, %b : f32, f32
}

func.func @one_choice_half_kept(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y fastmath<nsz> : f32
  %b = arith.addf %x, %y : f32
  return %a, %b : f32, f32
}

func.func @freedom_that_cancels(%x: f32) -> i32 {
  %a = math.exp %x fastmath<afn> : f32
  %b = math.exp %x fastmath<afn> : f32
  %i = arith.bitcast %a : f32 to i32
  %j = arith.bitcast %b : f32 to i32
  %r = arith.xori %i, %j : i32
  return %r : i32
}

func.func @error_from_nowhere() -> f32 {
  %c = arith.constant 1.0 : f32
  %r = math.exp %c : f32
  return %r : f32
}

func.func @flag_of_a_cancelled_op(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y fastmath<contract> : f32
  return %r : f32
}

func.func @long_half_sum(%a: tensor<2x1024xf16>, %b: tensor<1024x2xf16>, %c: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %p = linalg.matmul ins(%a, %b : tensor<2x1024xf16>, tensor<1024x2xf16>) outs(%c : tensor<2x2xf16>) -> tensor<2x2xf16>
  %r = arith.addf %p, %p : tensor<2x2xf16>
  return %r : tensor<2x2xf16>
}

func.func @too_large_to_run(%a: tensor<4096x4096xf32>, %b: tensor<4096x4096xf32>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%b, %a : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

func.func @fused_sum_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = math.fma %a, %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @difference_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.subf %sum, %a : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @alternation_interchanged(%x: tensor<9x8xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<9x8xf32>) outs(%init : tensor<f32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.subf %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
