// Which loops are proved at any size, and what a bound says.

// RUN: split-file %s %t

// A nest that is a tabulate or a reduce, through each form that it is lowered to.
// DEFINE: %{proved} = isomer verify %t/dynamic.mlir --require=proved
// RUN: %{proved} --passes='--convert-linalg-to-loops'
// RUN: %{proved} --passes='--convert-linalg-to-parallel-loops'
// RUN: %{proved} --passes='--convert-linalg-to-affine-loops --lower-affine'
// RUN: %{proved} --passes='--convert-linalg-to-loops --scf-for-to-while'
// RUN: %{proved} --passes='--convert-linalg-to-loops --convert-scf-to-cf'
// RUN: %{proved} --passes='--convert-linalg-to-affine-loops --affine-loop-tile=tile-size=4' --function=matmul

// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// Each trip reads what the last one wrote, but their number is static.
// CHECK: @static is proved

// CHECK: @unrolled is proved

// Induction does not merge four trips into one op. The bound goes past two of AFTER's steps.
// CHECK: @counted is bounded: it holds with extent 0 of %x from 0 to 9
// RUN: isomer check %t/before.mlir %t/after.mlir --function=counted --json | FileCheck %s --check-prefix=JSON
// JSON: "bounds":[{"max":9,"min":0,"of":"extent 0 of %x"}]
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=counted --require=proved

// CHECK: @late is different
// CHECK: %n = 21

// CHECK: @search is proved

// CHECK: @gcd is bounded: it holds with the trips of scf.while at {{.*}} from 0 to 5

// CHECK: @endless is unknown: {{.*}} out of fuel

// CHECK: @hangs is unknown: AFTER may never end, where BEFORE does

// CHECK: @stuck is unknown: AFTER runs out of fuel, and BEFORE does not, with %n = 1

// Tiles that are each summed in any order give no leave to mix them.
// CHECK: @retiled is tested

// The solver finds the one input on which the accesses are in bounds.
// CHECK: @narrow is different
// CHECK: %i = 123456789

//--- dynamic.mlir
func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @window(%a: memref<?x?xf32>, %b: memref<?x?xf32, strided<[?, ?], offset: ?>>, %n: index, %at: index) {
  %from = memref.subview %a[1, 0] [%n, 4] [1, 2] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 2], offset: ?>>
  %to = memref.subview %b[%at, 2] [4, %n] [1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<4x?xf32, strided<[?, ?], offset: ?>>
  linalg.transpose ins(%from : memref<?x4xf32, strided<[?, 2], offset: ?>>) outs(%to : memref<4x?xf32, strided<[?, ?], offset: ?>>) permutation = [1, 0]
  return
}

//--- before.mlir
func.func @static(%m: memref<300xf32>) {
  affine.for %i = 1 to 300 {
    %a = affine.load %m[%i - 1] : memref<300xf32>
    %b = affine.load %m[%i] : memref<300xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %m[%i] : memref<300xf32>
  }
  return
}
func.func @unrolled(%x: memref<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%s = %start) -> f32 {
    %v = affine.load %x[%i] : memref<?xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  return %r : f32
}
func.func @counted(%x: memref<?xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  %r = affine.for %i = 0 to %n iter_args(%s = %start) -> i32 {
    %t = arith.addi %s, %s : i32
    affine.yield %t : i32
  }
  return %r : i32
}
func.func @late(%n: index, %x: i32) -> i32 {
  %r:2 = affine.for %i = 0 to %n iter_args(%a = %x, %b = %x) -> (i32, i32) {
    %c = arith.addi %a, %b : i32
    affine.yield %b, %c : i32, i32
  }
  return %r#0 : i32
}
func.func @search(%x: tensor<20xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c19 = arith.constant 19 : index
  %zero = arith.constant 0 : i8
  %r = scf.while (%i = %c0) : (index) -> index {
    %v = tensor.extract %x[%i] : tensor<20xi8>
    %isZero = arith.cmpi eq, %v, %zero : i8
    %more = arith.cmpi slt, %i, %c19 : index
    %goes = arith.andi %isZero, %more : i1
    scf.condition(%goes) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}
func.func @gcd(%x: i8, %y: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r:2 = scf.while (%a = %x, %b = %y) : (i8, i8) -> (i8, i8) {
    %goes = arith.cmpi ne, %a, %b : i8
    scf.condition(%goes) %a, %b : i8, i8
  } do {
  ^bb0(%a: i8, %b: i8):
    %low = arith.minsi %a, %b : i8
    %high = arith.maxsi %a, %b : i8
    %rest = arith.subi %high, %low : i8
    scf.yield %low, %rest : i8, i8
  }
  return %r#0 : i8
}
func.func @endless(%x: i8) -> i8 {
  return %x : i8
}
func.func @hangs(%x: i8) -> i8 {
  return %x : i8
}
func.func @stuck(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = affine.for %i = 0 to %n iter_args(%s = %c0) -> index {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return %r : index
}
func.func @retiled(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = affine.for %i = 0 to 8 step 4 iter_args(%s = %start) -> tensor<f32> {
    %tile = tensor.extract_slice %x[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %t = linalg.reduce { arith.addf } ins(%tile : tensor<4xf32>) outs(%s : tensor<f32>) dimensions = [0]
    affine.yield %t : tensor<f32>
  }
  return %r : tensor<f32>
}
func.func @narrow(%m: memref<1xi8>, %i: index) {
  %one = arith.constant 1 : i8
  affine.store %one, %m[symbol(%i) * 3 - 370370367] : memref<1xi8>
  return
}

//--- after.mlir
func.func @static(%m: memref<300xf32>) {
  %first = affine.load %m[0] : memref<300xf32>
  %r = affine.for %i = 1 to 300 iter_args(%a = %first) -> f32 {
    %b = affine.load %m[%i] : memref<300xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %m[%i] : memref<300xf32>
    affine.yield %s : f32
  }
  return
}
func.func @unrolled(%x: memref<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %most = affine.for %i = 0 to affine_map<()[n] -> (n - n mod 4)>()[%n] step 4 iter_args(%s = %start) -> f32 {
    %v0 = affine.load %x[%i] : memref<?xf32>
    %v1 = affine.load %x[%i + 1] : memref<?xf32>
    %v2 = affine.load %x[%i + 2] : memref<?xf32>
    %v3 = affine.load %x[%i + 3] : memref<?xf32>
    %t0 = arith.addf %s, %v0 : f32
    %t1 = arith.addf %t0, %v1 : f32
    %t2 = arith.addf %t1, %v2 : f32
    %t3 = arith.addf %t2, %v3 : f32
    affine.yield %t3 : f32
  }
  %r = affine.for %i = affine_map<()[n] -> (n - n mod 4)>()[%n] to %n iter_args(%s = %most) -> f32 {
    %v = affine.load %x[%i] : memref<?xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  return %r : f32
}
func.func @counted(%x: memref<?xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %four = arith.constant 4 : i32
  %n = memref.dim %x, %c0 : memref<?xi32>
  %most = affine.for %i = 0 to affine_map<()[n] -> (n - n mod 4)>()[%n] step 4 iter_args(%s = %start) -> i32 {
    %t = arith.shli %s, %four : i32
    affine.yield %t : i32
  }
  %r = affine.for %i = affine_map<()[n] -> (n - n mod 4)>()[%n] to %n iter_args(%s = %most) -> i32 {
    %t = arith.addi %s, %s : i32
    affine.yield %t : i32
  }
  return %r : i32
}
func.func @late(%n: index, %x: i32) -> i32 {
  %r:2 = affine.for %i = 0 to min affine_map<()[n] -> (n, 20)>()[%n] iter_args(%a = %x, %b = %x) -> (i32, i32) {
    %c = arith.addi %a, %b : i32
    affine.yield %b, %c : i32, i32
  }
  return %r#0 : i32
}
func.func @search(%x: tensor<20xi8>) -> index {
  %c19 = arith.constant 19 : index
  %zero = arith.constant 0 : i8
  %r = affine.for %i = 0 to 19 iter_args(%found = %c19) -> index {
    %at = affine.apply affine_map<(i) -> (18 - i)>(%i)
    %v = tensor.extract %x[%at] : tensor<20xi8>
    %isZero = arith.cmpi eq, %v, %zero : i8
    %next = arith.select %isZero, %found, %at : index
    affine.yield %next : index
  }
  return %r : index
}
func.func @gcd(%x: i8, %y: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r:2 = scf.while (%a = %x, %b = %y) : (i8, i8) -> (i8, i8) {
    %goes = arith.cmpi ne, %b, %a : i8
    scf.condition(%goes) %a, %b : i8, i8
  } do {
  ^bb0(%a: i8, %b: i8):
    %low = arith.minsi %b, %a : i8
    %high = arith.maxsi %b, %a : i8
    %rest = arith.subi %high, %low : i8
    scf.yield %low, %rest : i8, i8
  }
  return %r#0 : i8
}
func.func @endless(%x: i8) -> i8 {
  cf.br ^again
^again:
  cf.br ^again
}
func.func @hangs(%x: i8) -> i8 {
  %five = arith.constant 5 : i8
  %isFive = arith.cmpi eq, %x, %five : i8
  cf.br ^again
^again:
  cf.cond_br %isFive, ^again, ^end
^end:
  return %x : i8
}
func.func @stuck(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %r:2 = scf.while (%i = %c0, %s = %c0) : (index, index) -> (index, index) {
    %goes = arith.cmpi slt, %i, %n : index
    scf.condition(%goes) %i, %s : index, index
  } do {
  ^bb0(%i: index, %s: index):
    %t = arith.addi %s, %i : index
    scf.yield %i, %t : index, index
  }
  return %r#1 : index
}
func.func @retiled(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<8xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
func.func @narrow(%m: memref<1xi8>, %i: index) {
  %two = arith.constant 2 : i8
  affine.store %two, %m[0] : memref<1xi8>
  return
}
