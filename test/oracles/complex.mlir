// A complex number is its two parts.

// RUN: isomer run %s --function=arithmetic --input='[1.0 : f32, 2.0 : f32]' | FileCheck %s --match-full-lines
// RUN: exits 2 isomer run %s --function=arithmetic --input='[1.0 : f32, 2.0 : f64]' 2>&1 | grep 'no value of type complex<f32>'
// RUN: isomer verify %s --function=arithmetic --passes=--convert-complex-to-standard --require=proved
func.func @arithmetic(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, i1, i1) {
  %w = complex.constant [3.0 : f32, -5.0 : f32] : complex<f32>
  %sum = complex.add %z, %w : complex<f32>
  // CHECK: [4.0 : f32, -3.0 : f32]
  %difference = complex.sub %z, %w : complex<f32>
  // CHECK-NEXT: [-2.0 : f32, 7.0 : f32]
  %product = complex.mul %z, %w : complex<f32>
  // CHECK-NEXT: [13.0 : f32, 1.0 : f32]
  %mirrored = complex.conj %z : complex<f32>
  %negated = complex.neg %mirrored : complex<f32>
  // CHECK-NEXT: [-1.0 : f32, 2.0 : f32]
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  // CHECK-NEXT: 2.0 : f32
  %again = complex.create %re, %im : complex<f32>
  %same = complex.eq %z, %again : complex<f32>
  // CHECK-NEXT: true
  %other = complex.neq %z, %mirrored : complex<f32>
  // CHECK-NEXT: true
  return %sum, %difference, %product, %negated, %im, %same, %other
    : complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, i1, i1
}

// RUN: exits 1 isomer verify %s --function=cancels --passes=--canonicalize | FileCheck %s --check-prefix=CANCELS
// RUN: isomer verify %s --function=cancels --passes=--canonicalize --fp=relaxed --assume-finite
// CANCELS: a value differs: result 0 at [{{0|1}}]
// CANCELS-NEXT: %z = [{{.*}} : f32, {{.*}} : f32]
func.func @cancels(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %k = complex.sub %z, %w : complex<f32>
  %r = complex.add %k, %w : complex<f32>
  return %r : complex<f32>
}

// An op that expects a scalar does not take it for an array.
// RUN: exits 3 isomer run %s --function=misread --input='[1.0, 2.0]' 2>&1 | grep 'no meaning for the type complex<f64>'
func.func @misread(%z: complex<f64>) -> tensor<2xf64> {
  %r = builtin.unrealized_conversion_cast %z : complex<f64> to tensor<2xf64>
  return %r : tensor<2xf64>
}

// RUN: isomer run %s --function=in_loop --input='[0.0 : f32, 1.0 : f32]' --input=2 | grep -F '[1.0 : f32, -0.0 : f32]'
// RUN: isomer verify %s --function=in_loop --passes=--convert-complex-to-standard
// RUN: sed 's/mul %%old, %%old/mul %%old, %%z/' %s | exits 1 isomer check %s - --function=in_loop
func.func @in_loop(%z: complex<f32>, %n: index) -> complex<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %z) -> complex<f32> {
    %square = complex.mul %old, %old : complex<f32>
    scf.yield %square : complex<f32>
  }
  return %r : complex<f32>
}
