// Each function is the witness of the guard that it is named after: correct, or
// left alone, with every guard, and refuted without that one.
//
// RUN: isomer verify %s --rewrite=sme-splat --require=proved
// RUN: isomer list guards | awk '$1 == "sme-splat" { print $2 }' > %t
// RUN: for guard in $(cat %t); do \
// RUN:   exits 1 isomer verify %s --rewrite=sme-splat --drop-guard=$guard --function=$guard || exit 1; \
// RUN: done | FileCheck %s
//
// RUN: exits 1 isomer verify %s --rewrite=sme-splat --as-published | FileCheck %s --check-prefix=PUBLISHED
// PUBLISHED: @positive-zero is different
// PUBLISHED: {{^}}2 proved, 1 unchanged, 1 different, 1 crashed

// CHECK: @tile-type crashed
func.func @"tile-type"() -> vector<[8]x[8]xf32> {
  %tile = arith.constant dense<0.0> : vector<[8]x[8]xf32>
  return %tile : vector<[8]x[8]xf32>
}

// CHECK: @tile-element-type crashed
func.func @"tile-element-type"() -> vector<[4]x[4]xui32> {
  %tile = arith.constant dense<0> : vector<[4]x[4]xui32>
  return %tile : vector<[4]x[4]xui32>
}

// CHECK: @zero-value is different
// CHECK: before = 2.0
func.func @"zero-value"() -> vector<[4]x[4]xf32> {
  %tile = arith.constant dense<2.0> : vector<[4]x[4]xf32>
  return %tile : vector<[4]x[4]xf32>
}

// CHECK: @positive-zero is different
// CHECK: before = -0.0
func.func @"positive-zero"() -> vector<[4]x[4]xf32> {
  %tile = arith.constant dense<-0.0> : vector<[4]x[4]xf32>
  return %tile : vector<[4]x[4]xf32>
}

// CHECK: @all-slices is different
// CHECK-NEXT: uninitialised: result 0 at [4, 0]
// CHECK-NEXT: vscale = 2
func.func @"all-slices"() -> vector<[4]x[4]xf32> {
  %tile = arith.constant dense<2.0> : vector<[4]x[4]xf32>
  return %tile : vector<[4]x[4]xf32>
}
