// What each --fp policy lets AFTER do.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=4 | FileCheck %s --check-prefixes=SPEC,ALL
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=4 --fp=exact | FileCheck %s --check-prefixes=EXACT,ALL
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=4 --fp=relaxed | FileCheck %s --check-prefixes=RELAXED,ALL

//--- before.mlir
// SPEC: @reassociated is different
// EXACT: @reassociated is different
// RELAXED: @reassociated is proved
func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %x, %y : f32
  %r = arith.addf %t, %z : f32
  return %r : f32
}

// SPEC: @fused is different
// EXACT: @fused is different
// RELAXED: @fused is proved
func.func @fused(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.mulf %x, %y : f32
  %r = arith.addf %t, %z : f32
  return %r : f32
}

// Both ops have to allow a fusion.
// SPEC: @half_contracted is different
func.func @half_contracted(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.mulf %x, %y fastmath<contract> : f32
  %r = arith.addf %t, %z : f32
  return %r : f32
}

// SPEC: @plus_zero is different
// EXACT: @plus_zero is different
// RELAXED: @plus_zero is proved
func.func @plus_zero(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z : f32
  return %r : f32
}

// SPEC: @plus_zero_nsz is proved
// EXACT: @plus_zero_nsz is different
// RELAXED: @plus_zero_nsz is proved
func.func @plus_zero_nsz(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z fastmath<nsz> : f32
  return %r : f32
}

// New freedom does not pass, though no run shows it.
// SPEC: @flag_added is unknown
// EXACT: @flag_added is unknown
// RELAXED: @flag_added is proved
func.func @flag_added(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y : f32
  return %r : f32
}

// ALL: @flag_dropped is proved
func.func @flag_dropped(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y fastmath<fast> : f32
  return %r : f32
}

// The same sum in another place does not lend its freedom.
// SPEC: @flag_moved is unknown
func.func @flag_moved(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y fastmath<nsz> : f32
  %b = arith.addf %x, %y : f32
  return %a, %b : f32, f32
}

// ALL: @nnan_added is different
// ALL-NEXT: a value is poison
func.func @nnan_added(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y : f32
  return %r : f32
}

// SPEC: @reciprocal is tested
// EXACT: @reciprocal is different
func.func @reciprocal(%x: f32) -> f32 {
  %c = arith.constant 3.0 : f32
  %r = arith.divf %x, %c fastmath<arcp> : f32
  return %r : f32
}

// e is 0x402DF854.
// SPEC: @three_ulps is tested
// EXACT: @three_ulps is different
func.func @three_ulps() -> f32 {
  %c = arith.constant 1.0 : f32
  %r = math.exp %c : f32
  return %r : f32
}

// ALL: @twenty_ulps is different
func.func @twenty_ulps() -> f32 {
  %c = arith.constant 1.0 : f32
  %r = math.exp %c : f32
  return %r : f32
}

// SPEC: @sum_interchanged is proved
// EXACT: @sum_interchanged is different
// RELAXED: @sum_interchanged is proved
func.func @sum_interchanged(%x: tensor<40x50xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<40x50xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

// AFTER may not gain a free order.
// SPEC: @sum_set_free is tested
// EXACT: @sum_set_free is proved
func.func @sum_set_free(%x: tensor<2xf32>, %s: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.extract %x[%c0] : tensor<2xf32>
  %b = tensor.extract %x[%c1] : tensor<2xf32>
  %t = arith.addf %s, %a : f32
  %r = arith.addf %t, %b : f32
  return %r : f32
}

// The bits of a NaN that arithmetic makes are unspecified.
// ALL: @computed_nan is {{proved|tested}}
func.func @computed_nan(%x: f32) -> i32 {
  %one = arith.constant 1.0 : f32
  %y = arith.mulf %x, %one : f32
  %r = arith.bitcast %y : f32 to i32
  return %r : i32
}

// Truncating the bits turns a NaN with a low payload into infinity.
// ALL: @nan_payload is different
func.func @nan_payload(%x: f32) -> bf16 {
  %r = arith.truncf %x toward_zero : f32 to bf16
  return %r : bf16
}

//--- after.mlir
func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %t = arith.addf %y, %z : f32
  %r = arith.addf %x, %t : f32
  return %r : f32
}

func.func @fused(%x: f32, %y: f32, %z: f32) -> f32 {
  %r = math.fma %x, %y, %z : f32
  return %r : f32
}

func.func @half_contracted(%x: f32, %y: f32, %z: f32) -> f32 {
  %r = math.fma %x, %y, %z : f32
  return %r : f32
}

func.func @plus_zero(%x: f32) -> f32 {
  return %x : f32
}

func.func @plus_zero_nsz(%x: f32) -> f32 {
  return %x : f32
}

func.func @flag_added(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y fastmath<reassoc> : f32
  return %r : f32
}

func.func @flag_dropped(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %y, %x fastmath<nnan,nsz> : f32
  return %r : f32
}

func.func @flag_moved(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.addf %x, %y fastmath<nsz> : f32
  return %a, %a : f32, f32
}

func.func @nnan_added(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y fastmath<nnan> : f32
  return %r : f32
}

func.func @reciprocal(%x: f32) -> f32 {
  %c = arith.constant 0.333333343 : f32
  %r = arith.mulf %x, %c : f32
  return %r : f32
}

func.func @three_ulps() -> f32 {
  %r = arith.constant 0x402DF857 : f32
  return %r : f32
}

func.func @twenty_ulps() -> f32 {
  %r = arith.constant 0x402DF868 : f32
  return %r : f32
}

func.func @sum_interchanged(%x: tensor<40x50xf32>, %init: tensor<f32>) -> tensor<f32> {
  %e = tensor.empty() : tensor<50x40xf32>
  %t = linalg.transpose ins(%x : tensor<40x50xf32>) outs(%e : tensor<50x40xf32>) permutation = [1, 0]
  %r = linalg.reduce { arith.addf } ins(%t : tensor<50x40xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

func.func @sum_set_free(%x: tensor<2xf32>, %s: f32) -> f32 {
  %init = tensor.splat %s : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<2xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %r = tensor.extract %sum[] : tensor<f32>
  return %r : f32
}

func.func @computed_nan(%x: f32) -> i32 {
  %r = arith.bitcast %x : f32 to i32
  return %r : i32
}

func.func @nan_payload(%x: f32) -> bf16 {
  %c = arith.constant 16 : i32
  %bits = arith.bitcast %x : f32 to i32
  %high = arith.shrui %bits, %c : i32
  %half = arith.trunci %high : i32 to i16
  %r = arith.bitcast %half : i16 to bf16
  return %r : bf16
}
