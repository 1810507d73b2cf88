// The float identities that the prover knows, and the freedom that they must
// not spread.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --timeout=4 | FileCheck %s

//--- before.mlir
// CHECK: @times_one is proved
func.func @times_one(%x: f64, %y: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %p = arith.mulf %x, %one : f64
  %r = arith.divf %p, %y : f64
  return %r : f64
}

// The sum in the middle is strict.
// CHECK: @flag_on_plus_zero is different
func.func @flag_on_plus_zero(%a: f32, %b: f32, %c: f32) -> f32 {
  %zero = arith.constant -0.0 : f32
  %s = arith.addf %a, %b fastmath<reassoc> : f32
  %t = arith.addf %s, %c : f32
  %r = arith.addf %t, %zero fastmath<reassoc> : f32
  return %r : f32
}

// CHECK: @flag_on_times_one is different
func.func @flag_on_times_one(%a: f32, %b: f32, %c: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %p = arith.mulf %a, %b fastmath<contract> : f32
  %s = arith.addf %p, %c : f32
  %r = arith.mulf %s, %one fastmath<contract> : f32
  return %r : f32
}

// CHECK: @doubled is proved
func.func @doubled(%x: f32) -> f32 {
  %r = arith.addf %x, %x fastmath<nsz> : f32
  return %r : f32
}

// BEFORE returns one value twice.
// CHECK: @doubled_once is unknown
func.func @doubled_once(%x: f32) -> (f32, f32) {
  %r = arith.addf %x, %x fastmath<nsz> : f32
  return %r, %r : f32, f32
}

// CHECK: @tripled is different
func.func @tripled(%x: f32) -> f32 {
  %r = arith.addf %x, %x fastmath<nsz> : f32
  return %r : f32
}

//--- after.mlir
func.func @times_one(%x: f64, %y: f64) -> f64 {
  %r = arith.divf %x, %y : f64
  return %r : f64
}

func.func @flag_on_plus_zero(%a: f32, %b: f32, %c: f32) -> f32 {
  %s = arith.addf %b, %c : f32
  %r = arith.addf %a, %s : f32
  return %r : f32
}

func.func @flag_on_times_one(%a: f32, %b: f32, %c: f32) -> f32 {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}

func.func @doubled(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %r = arith.mulf %x, %two fastmath<nsz> : f32
  return %r : f32
}

func.func @doubled_once(%x: f32) -> (f32, f32) {
  %two = arith.constant 2.0 : f32
  %s = arith.addf %x, %x fastmath<nsz> : f32
  %p = arith.mulf %x, %two fastmath<nsz> : f32
  return %s, %p : f32, f32
}

func.func @tripled(%x: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  %r = arith.mulf %x, %three fastmath<nsz> : f32
  return %r : f32
}
