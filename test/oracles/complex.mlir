// A complex number is its two parts.

!z = complex<f32>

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

// RUN: isomer run %s --function=functions --input='[3.0 : f32, 4.0 : f32]' | FileCheck %s --match-full-lines --check-prefix=FUNCTIONS
// RUN: sed 's/complex.sqrt/complex.rsqrt/' %s | exits 1 isomer check %s - --function=functions
// RUN: sed 's/complex.tanh/complex.tan/' %s | exits 1 isomer check %s - --function=functions
func.func @functions(%z: complex<f32>) -> (f32, f32, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z) {
  %0 = complex.abs %z : !z
  // FUNCTIONS: 5.0 : f32
  %1 = complex.angle %z : !z
  // FUNCTIONS-NEXT: 0.92729{{.*}} : f32
  %2 = complex.sign %z : !z
  // FUNCTIONS-NEXT: [0.6 : f32, 0.8 : f32]
  %3 = complex.sqrt %z : !z
  // FUNCTIONS-NEXT: [2.0 : f32, 1.0 : f32]
  %two = complex.constant [2.0 : f32, 0.0 : f32] : !z
  %4 = complex.div %two, %z : !z
  // FUNCTIONS-NEXT: [0.24 : f32, -0.32 : f32]
  %5 = complex.exp %z : !z
  // FUNCTIONS-NEXT: [-13.1287{{.*}} : f32, -15.2007{{.*}} : f32]
  %6 = complex.log %z : !z
  // FUNCTIONS-NEXT: [1.6094{{.*}} : f32, 0.92729{{.*}} : f32]
  %7 = complex.sin %z : !z
  // FUNCTIONS-NEXT: [3.8537{{.*}} : f32, -27.0168{{.*}} : f32]
  %8 = complex.cos %z : !z
  // FUNCTIONS-NEXT: [-27.0349{{.*}} : f32, -3.8511{{.*}} : f32]
  %9 = complex.tanh %z : !z
  // FUNCTIONS-NEXT: [1.0007{{.*}} : f32, 0.004908{{.*}} : f32]
  %10 = complex.expm1 %z : !z
  // FUNCTIONS-NEXT: [-14.1287{{.*}} : f32, -15.2007{{.*}} : f32]
  %11 = complex.pow %z, %two : !z
  // FUNCTIONS-NEXT: [-7.0 : f32, 24.0 : f32]
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : f32, f32, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z
}

// RUN: isomer run %s --function=product --input='dense<[[(1.0, 2.0), (0.0, 1.0)]]> : tensor<1x2xcomplex<f32>>' \
// RUN:   --input='dense<[(3.0, 0.0), (0.0, 1.0)]>' | grep -F 'dense<(2.0, 6.0)> : tensor<1xcomplex<f32>>'
// RUN: isomer verify %s --function=product --passes=--linalg-generalize-named-ops --require=proved
func.func @product(%a: tensor<1x2x!z>, %x: tensor<2x!z>) -> tensor<1x!z> {
  %zeros = arith.constant dense<(0.0, 0.0)> : tensor<1x!z>
  %r = linalg.matvec ins(%a, %x : tensor<1x2x!z>, tensor<2x!z>) outs(%zeros : tensor<1x!z>) -> tensor<1x!z>
  return %r : tensor<1x!z>
}

// RUN: isomer verify %s --function=in_memory --passes=--convert-linalg-to-loops --require=proved
// RUN: sed 's/map { complex.conj/map { complex.neg/' %s | exits 1 isomer check %s - --function=in_memory
func.func @in_memory(%a: memref<?x!z>, %b: memref<?x!z>) {
  linalg.map { complex.conj } ins(%a : memref<?x!z>) outs(%b : memref<?x!z>)
  return
}

// The lowering has another formula, which is as good.
// RUN: isomer verify %s --function=quotient --passes=--convert-complex-to-standard --timeout=4
func.func @quotient(%x: !z, %y: !z) -> !z {
  %r = complex.div %x, %y : !z
  return %r : !z
}

// Memory and calls show a number's parts, as a result does, and not its bits.
// RUN: isomer run %s --function=stores --input='[1.0 : f32, 2.0 : f32]' --input='dense<(0.0, 0.0)>' \
// RUN:   | grep -Fx '%%m = dense<(1.0, 2.0)> : tensor<complex<f32>>'
// RUN: isomer verify %s --function=stores --passes=--canonicalize --require=proved
// RUN: isomer verify %s --function=stores --passes=--canonicalize --require=proved --alias
// RUN: sed 's/complex.sub %%stored, %%zero/complex.conj %%stored/' %s | exits 1 isomer check %s - --function=stores \
// RUN:   | FileCheck %s --check-prefix=STORES
// STORES: memory differs: %m at [1]
// STORES: before = {{-?[0-9]+\.[0-9]}}
func.func @stores(%stored: !z, %m: memref<!z>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %r = complex.sub %stored, %zero : !z
  memref.store %r, %m[] : memref<!z>
  return
}

// RUN: isomer verify %s --function=calls --passes=--canonicalize --require=proved
// RUN: sed 's/complex.sub %%passed, %%zero/complex.conj %%passed/' %s | exits 1 isomer check %s - --function=calls \
// RUN:   | FileCheck %s --check-prefix=CALLS
// CALLS: a value differs: argument 0 of call 1, @sink at [1]
// CALLS: argument 1 after call 1, @sink = {{.*}}xcomplex<f32>>
func.func private @sink(!z, memref<2x!z>)
func.func @calls(%passed: !z, %m: memref<2x!z>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %r = complex.sub %passed, %zero : !z
  call @sink(%r, %m) : (!z, memref<2x!z>) -> ()
  return
}

// RUN: isomer run %s --function=in_global --input='[1.0 : f32, 2.0 : f32]' \
// RUN:   | grep -Fx '@last = dense<(1.0, 2.0)> : tensor<complex<f32>>'
memref.global "private" @last : memref<!z> = dense<(0.0, 0.0)>
func.func @in_global(%z: !z) {
  %m = memref.get_global @last : memref<!z>
  memref.store %z, %m[] : memref<!z>
  return
}
