// Floats of 8, 6 and 4 bits are held as their bits.

// RUN: isomer run %s --function=rounds --input='dense<[2.5, 0.3, -100.0]> : tensor<3xf32>' | FileCheck %s --match-full-lines
func.func @rounds(%x: tensor<3xf32>) -> (tensor<3xf4E2M1FN>, tensor<3xf8E4M3FN>, tensor<3xf16>) {
  %0 = arith.truncf %x : tensor<3xf32> to tensor<3xf4E2M1FN>
  // CHECK: dense<[2.0, 0.5, -6.0]> : tensor<3xf4E2M1FN>
  %1 = arith.truncf %x downward : tensor<3xf32> to tensor<3xf8E4M3FN>
  // CHECK-NEXT: dense<[2.5, 0.28125, -104.0]> : tensor<3xf8E4M3FN>
  %scale = arith.constant dense<4.0> : tensor<3xf8E8M0FNU>
  %2 = arith.scaling_extf %0, %scale : tensor<3xf4E2M1FN>, tensor<3xf8E8M0FNU> to tensor<3xf16>
  // CHECK-NEXT: dense<[8.0, 2.0, -24.0]> : tensor<3xf16>
  return %0, %1, %2 : tensor<3xf4E2M1FN>, tensor<3xf8E4M3FN>, tensor<3xf16>
}

// All NaNs are equal, whatever their bits.
// RUN: isomer run %s --function=round_trip --input='0xFD : f8E5M2' | grep '// nan'
// RUN: sed 's/return %%back/return %%x/' %s | isomer check - %s --function=round_trip --require=proved
// RUN: sed 's/return %%back/return %%x/' %s | isomer check %s - --function=round_trip --require=proved
// RUN: sed 's/f8E5M2/f8E4M3FN/g' %s | exits 1 isomer check %s - --function=round_trip | grep 'the signature changed'
func.func @round_trip(%x: f8E5M2) -> f8E5M2 {
  %wide = arith.extf %x : f8E5M2 to f32
  %back = arith.truncf %wide : f32 to f8E5M2
  return %back : f8E5M2
}

// RUN: sed 's/cmpf oeq/cmpf true/' %s > %t
// RUN: exits 1 isomer check %s %t --function=is_number | grep '// nan'
// RUN: isomer check %s %t --function=is_number --assume-finite --require=proved
func.func @is_number(%x: f8E4M3FN) -> i1 {
  %wide = arith.extf %x : f8E4M3FN to f32
  %r = arith.cmpf oeq, %wide, %wide : f32
  return %r : i1
}

// RUN: isomer verify %s --function=product --require=proved \
// RUN:   --passes='one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops'
func.func @product(%a: tensor<8x16xf8E4M3FN>, %b: tensor<16x4xf8E4M3FN>, %c: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x16xf8E4M3FN>, tensor<16x4xf8E4M3FN>) outs(%c : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// The bits are not added as integers, for which this would hold.
// RUN: sed 's/return %%sum/return %%x/' %s | exits 1 isomer check %s - --function=sum | grep '%%x *= -0.0'
func.func @sum(%x: f8E5M2) -> f8E5M2 {
  %zero = arith.constant 0.0 : f8E5M2
  %sum = arith.addf %x, %zero : f8E5M2
  return %sum : f8E5M2
}

// Each op rounds once, to the nearest even: 9 lies between 8 and 10.
// RUN: isomer run %s --function=arithmetic --input='3.0 : f8E5M2' | FileCheck %s --match-full-lines --check-prefix=ARITHMETIC
// RUN: isomer verify %s --function=arithmetic --require=proved --fp=exact \
// RUN:   --passes='arith-emulate-unsupported-floats{source-types=f8E5M2 target-type=f32}'
// That pass also flags its conversions, so that a later one may skip a rounding.
// RUN: exits 3 isomer verify %s --function=arithmetic \
// RUN:   --passes='arith-emulate-unsupported-floats{source-types=f8E5M2 target-type=f32}' | grep 'may contract'
func.func @arithmetic(%x: f8E5M2) -> (f8E5M2, f8E5M2, i1) {
  %square = arith.mulf %x, %x : f8E5M2
  // ARITHMETIC: 8.0 : f8E5M2
  %ratio = arith.divf %x, %square : f8E5M2
  // ARITHMETIC-NEXT: 0.375 : f8E5M2
  %less = arith.cmpf olt, %ratio, %x : f8E5M2
  // ARITHMETIC-NEXT: true
  return %square, %ratio, %less : f8E5M2, f8E5M2, i1
}

// A type without -0 has its NaN there.
// RUN: isomer run %s --function=negation | grep -F 'dense<[0.0, -1.5]>'
func.func @negation() -> vector<2xf8E4M3FNUZ> {
  %x = arith.constant dense<[0.0, 1.5]> : vector<2xf8E4M3FNUZ>
  %r = arith.negf %x : vector<2xf8E4M3FNUZ>
  return %r : vector<2xf8E4M3FNUZ>
}

// RUN: exits 3 isomer run %s --function=flagged --random 2>&1 | grep 'no meaning for the type f8E5M2'
func.func @flagged(%x: f8E5M2) -> f8E5M2 {
  %r = arith.addf %x, %x fastmath<fast> : f8E5M2
  return %r : f8E5M2
}

// The order of a sum is free, and the bits cannot say so.
// RUN: sed 's/\[affine_map<(i) -> (i)>/[affine_map<(i) -> (3 - i)>/' %s > %t
// RUN: exits 3 isomer check %s %t --function=any_order --timeout=4 | grep 'is unknown'
// RUN: exits 1 isomer check %s %t --function=any_order --fp=exact
func.func @any_order(%x: tensor<4xf8E5M2>, %start: tensor<f8E5M2>) -> tensor<f8E5M2> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x, %x : tensor<4xf8E5M2>, tensor<4xf8E5M2>) outs(%start : tensor<f8E5M2>) {
  ^bb0(%term: f8E5M2, %unused: f8E5M2, %sum: f8E5M2):
    %next = arith.addf %sum, %term : f8E5M2
    linalg.yield %next : f8E5M2
  } -> tensor<f8E5M2>
  return %r : tensor<f8E5M2>
}

// In f32 the sum of 1 and 2^30 would look exact.
// RUN: exits 3 isomer run %s --function=scales --random 2>&1 | grep 'no meaning for the type f8E8M0FNU'
func.func @scales(%x: f8E8M0FNU, %y: f8E8M0FNU) -> f8E8M0FNU {
  %r = arith.addf %x, %y : f8E8M0FNU
  return %r : f8E8M0FNU
}

// NaNs are equal in memory and in a call too, and other numbers are not.
// RUN: isomer verify %s --function=shown --passes=--canonicalize --alias=false --require=proved
// RUN: sed 's/store %%same/store %%one/' %s | exits 1 isomer check - %s --function=shown | FileCheck %s --check-prefix=STORED
// RUN: sed 's/sink(%%same/sink(%%one/' %s | exits 1 isomer check - %s --function=shown | FileCheck %s --check-prefix=PASSED
// STORED: memory differs: %m
// STORED: before = 1.0
// PASSED: a value differs: argument 0 of call 1, @sink
// PASSED: before = 1.0
func.func private @sink(f8E5M2)
func.func @shown(%x: f8E5M2, %m: memref<f8E5M2>) {
  %one = arith.constant 1.0 : f8E5M2
  %same = arith.mulf %x, %one : f8E5M2
  call @sink(%same) : (f8E5M2) -> ()
  memref.store %same, %m[] : memref<f8E5M2>
  return
}

// Bytes that are read as integers too keep their NaNs apart.
// RUN: sed 's/0x7E : f8E5M2/0x7F : f8E5M2/' %s > %t
// RUN: isomer check %s %t --function=shares --alias=false --require=proved
// RUN: exits 1 isomer check %s %t --function=shares
func.func @shares(%floats: memref<f8E5M2>, %bytes: memref<i8>) -> i8 {
  %nan = arith.constant 0x7E : f8E5M2
  memref.store %nan, %floats[] : memref<f8E5M2>
  %byte = memref.load %bytes[] : memref<i8>
  return %byte : i8
}
