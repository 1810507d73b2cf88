// Memref arguments may overlap, unless something says that they do not.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// RUN: isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s --check-prefix=APART
// APART: 16 proved

// CHECK: @sunk is different
// CHECK: --alias=false would pass

// CHECK: @noalias is proved

// CHECK: @distinct is proved

// Each promise is an obligation of AFTER.
// CHECK: @noalias_added is different
// CHECK: a noalias argument overlaps

// CHECK: @distinct_added is different
// CHECK: the memrefs overlap

// An argument may be a public global, or be known to a callee.
// CHECK: @global is different

// CHECK: @across_call is different

// A linalg op is undefined where its steps conflict.
// CHECK: @tiled is proved

// It is defined in place, where the result must not be a scratch buffer.
// CHECK: @in_place is different

// The same stores in the same order are a proof at any size.
// CHECK: @lowered is proved

// CHECK: @reversed is different

// CHECK: @parallel is different
// CHECK: race

// CHECK: @peeled is proved

// CHECK: @twice is bounded: it holds with memref arguments that do not overlap

// CHECK: @long_reversed is different

// No overlap can be tried, so it does not pass.
// CHECK: @too_long is unknown
// CHECK: --alias=false would pass

//--- before.mlir
memref.global @g : memref<4xi32> = dense<0>
func.func private @other()

func.func @sunk(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @noalias(%a: memref<4xi32> {llvm.noalias}, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @distinct(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %p, %q = memref.distinct_objects %a, %b : memref<4xi32>, memref<4xi32>
  %v = memref.load %q[%c0] : memref<4xi32>
  memref.store %x, %p[%c0] : memref<4xi32>
  return %v : i32
}

func.func @noalias_added(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @distinct_added(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @global(%a: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %v = memref.load %g[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @across_call(%a: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %a[%c0] : memref<4xi32>
  call @other() : () -> ()
  return %v : i32
}

func.func @tiled(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

func.func @in_place(%a: memref<8xi32>, %b: memref<8xi32>, %c: memref<8xi32>) {
  linalg.add ins(%a, %b : memref<8xi32>, memref<8xi32>) outs(%c : memref<8xi32>)
  return
}

func.func @lowered(%a: memref<1000000xi32>, %b: memref<1000000xi32>) {
  affine.for %i = 0 to 1000000 {
    %v = affine.load %a[%i] : memref<1000000xi32>
    affine.store %v, %b[%i] : memref<1000000xi32>
  }
  return
}

func.func @reversed(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.for %i = 0 to 64 {
    %v = affine.load %a[%i] : memref<64xi32>
    affine.store %v, %b[%i] : memref<64xi32>
  }
  return
}

func.func @parallel(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.for %i = 0 to 64 {
    %v = affine.load %a[%i] : memref<64xi32>
    affine.store %v, %b[%i] : memref<64xi32>
  }
  return
}

func.func @peeled(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %b[%i] : memref<?xi32>
  }
  return
}

func.func @twice(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %b[%i] : memref<?xi32>
  }
  return
}

func.func @long_reversed(%a: memref<1000000xi32>, %b: memref<1000000xi32>) {
  affine.for %i = 0 to 1000000 {
    %v = affine.load %a[%i] : memref<1000000xi32>
    affine.store %v, %b[%i] : memref<1000000xi32>
  }
  return
}

func.func @too_long(%a: memref<1000000xi32>, %b: memref<1000000xi32>, %n: index) {
  affine.for %i = 0 to 1000000 {
    %v = affine.load %a[%i] : memref<1000000xi32>
    affine.store %v, %b[%i] : memref<1000000xi32>
  }
  return
}

//--- after.mlir
memref.global @g : memref<4xi32> = dense<0>
func.func private @other()

func.func @sunk(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] : memref<4xi32>
  %v = memref.load %b[%c0] : memref<4xi32>
  return %v : i32
}

func.func @noalias(%a: memref<4xi32> {llvm.noalias}, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] : memref<4xi32>
  %v = memref.load %b[%c0] : memref<4xi32>
  return %v : i32
}

func.func @distinct(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %p, %q = memref.distinct_objects %a, %b : memref<4xi32>, memref<4xi32>
  memref.store %x, %p[%c0] : memref<4xi32>
  %v = memref.load %q[%c0] : memref<4xi32>
  return %v : i32
}

func.func @noalias_added(%a: memref<4xi32> {llvm.noalias}, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %b[%c0] : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @distinct_added(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %p, %q = memref.distinct_objects %a, %b : memref<4xi32>, memref<4xi32>
  %v = memref.load %q[%c0] : memref<4xi32>
  memref.store %x, %p[%c0] : memref<4xi32>
  return %v : i32
}

func.func @global(%a: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  %v = memref.load %g[%c0] : memref<4xi32>
  return %v : i32
}

func.func @across_call(%a: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  call @other() : () -> ()
  %v = memref.load %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @tiled(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.dim %a, %c0 : memref<?x?xf32>
  %k = memref.dim %a, %c1 : memref<?x?xf32>
  %n = memref.dim %b, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %m step %c4 {
    %h = affine.min affine_map<(i)[m] -> (4, m - i)>(%i)[%m]
    %x = memref.subview %a[%i, 0] [%h, %k] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
    %z = memref.subview %c[%i, 0] [%h, %n] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
    linalg.matmul ins(%x, %b : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?x?xf32>) outs(%z : memref<?x?xf32, strided<[?, 1], offset: ?>>)
  }
  return
}

func.func @in_place(%a: memref<8xi32>, %b: memref<8xi32>, %c: memref<8xi32>) {
  linalg.copy ins(%a : memref<8xi32>) outs(%c : memref<8xi32>)
  linalg.add ins(%c, %b : memref<8xi32>, memref<8xi32>) outs(%c : memref<8xi32>)
  return
}

func.func @lowered(%a: memref<1000000xi32>, %b: memref<1000000xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000000 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[%i] : memref<1000000xi32>
    memref.store %v, %b[%i] : memref<1000000xi32>
  }
  return
}

func.func @reversed(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.for %i = 0 to 64 {
    %v = affine.load %a[63 - %i] : memref<64xi32>
    affine.store %v, %b[63 - %i] : memref<64xi32>
  }
  return
}

func.func @parallel(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.parallel (%i) = (0) to (64) {
    %v = affine.load %a[%i] : memref<64xi32>
    affine.store %v, %b[%i] : memref<64xi32>
  }
  return
}

func.func @peeled(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 1)>()[%n] {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %b[%i] : memref<?xi32>
  }
  affine.for %i = 1 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %b[%i] : memref<?xi32>
  }
  return
}

func.func @twice(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi32>
    affine.store %v, %b[%i] : memref<?xi32>
    %w = affine.load %a[%i] : memref<?xi32>
    affine.store %w, %b[%i] : memref<?xi32>
  }
  return
}

func.func @long_reversed(%a: memref<1000000xi32>, %b: memref<1000000xi32>) {
  affine.for %i = 0 to 1000000 {
    %v = affine.load %a[999999 - %i] : memref<1000000xi32>
    affine.store %v, %b[999999 - %i] : memref<1000000xi32>
  }
  return
}

func.func @too_long(%a: memref<1000000xi32>, %b: memref<1000000xi32>, %n: index) {
  affine.for %i = 0 to 1000000 {
    %v = affine.load %a[%i] : memref<1000000xi32>
    affine.store %v, %b[%i] : memref<1000000xi32>
    %w = affine.load %a[%i] : memref<1000000xi32>
    affine.store %w, %b[%i] : memref<1000000xi32>
  }
  return
}
