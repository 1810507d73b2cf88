// The scf dialect.

// RUN: isomer run %s --function=sum --input=2 --input=9 --input=3 | FileCheck %s --check-prefix=SUM
// SUM: 115 : i8
// RUN: isomer run %s --function=sum --input=-100 --input=100 --input=110 | FileCheck %s --check-prefix=NARROW
// NARROW: 10 : i8
// RUN: isomer run %s --function=sum --input=5 --input=-5 --input=1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: 100 : i8
// RUN: exits 3 isomer run %s --function=sum --input=0 --input=4 --input=0 2>&1 | FileCheck %s --check-prefix=STEP
// STEP: the step is not positive in scf.for
func.func @sum(%from: i8, %to: i8, %by: i8) -> i8 {
  %start = arith.constant 100 : i8
  %r = scf.for %i = %from to %to step %by iter_args(%s = %start) -> i8 : i8 {
    %t = arith.addi %s, %i : i8
    scf.yield %t : i8
  }
  return %r : i8
}

// 120, 125 and 130, which a signed comparison would never reach.
// RUN: isomer run %s --function=unsigned --input=120 --input=131 --input=5 | FileCheck %s --check-prefix=UNSIGNED
// UNSIGNED: 375 : i32
func.func @unsigned(%from: i8, %to: i8, %by: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %r = scf.for unsigned %i = %from to %to step %by iter_args(%s = %zero) -> i32 : i8 {
    %wide = arith.extui %i : i8 to i32
    %t = arith.addi %s, %wide : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// RUN: isomer run %s --function=fibonacci --input=10 | FileCheck %s --check-prefix=FIBONACCI
// FIBONACCI: 55 : i64
func.func @fibonacci(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %zero, %b = %one) -> (i64, i64) {
    %c = arith.addi %a, %b : i64
    scf.yield %b, %c : i64, i64
  }
  return %r#0 : i64
}

// RUN: isomer run %s --function=prefixes --input='dense<[1, 2, 3, 4]>' | FileCheck %s --check-prefix=PREFIXES
// PREFIXES: dense<[1, 3, 6, 10]> : tensor<4xi32>
func.func @prefixes(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c1 to %c4 step %c1 iter_args(%t = %x) -> tensor<4xi32> {
    %j = arith.subi %i, %c1 : index
    %a = tensor.extract %t[%j] : tensor<4xi32>
    %b = tensor.extract %t[%i] : tensor<4xi32>
    %s = arith.addi %a, %b : i32
    %u = tensor.insert %s into %t[%i] : tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// RUN: isomer run %s --function=collatz --input=27 | FileCheck %s --check-prefix=COLLATZ
// COLLATZ: 111 : i32
// RUN: exits 3 isomer run %s --function=collatz --input=0 --timeout=2 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: @collatz is unknown: {{.*}}a loop ran out of fuel
func.func @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%x = %start, %n = %zero) : (i32, i32) -> (i32, i32) {
    %goes = arith.cmpi ne, %x, %one : i32
    scf.condition(%goes) %n, %x : i32, i32
  } do {
  ^bb0(%n: i32, %x: i32):
    %odd = arith.trunci %x : i32 to i1
    %next = scf.if %odd -> i32 {
      %t = arith.muli %x, %three : i32
      %u = arith.addi %t, %one : i32
      scf.yield %u : i32
    } else {
      %h = arith.shrui %x, %one : i32
      scf.yield %h : i32
    }
    %m = arith.addi %n, %one : i32
    scf.yield %next, %m : i32, i32
  }
  return %r#0 : i32
}

// RUN: isomer run %s --function=switch --input=5 | FileCheck %s --check-prefix=CASE
// CASE: 2 : i8
// RUN: isomer run %s --function=switch --input=6 | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: 3 : i8
func.func @switch(%i: index) -> i8 {
  %r = scf.index_switch %i -> i8
  case -1 {
    %v = arith.constant 1 : i8
    scf.yield %v : i8
  }
  case 5 {
    %v = arith.constant 2 : i8
    scf.yield %v : i8
  }
  default {
    %v = scf.execute_region -> i8 {
      %w = arith.constant 3 : i8
      scf.yield %w : i8
    }
    scf.yield %v : i8
  }
  return %r : i8
}

// RUN: isomer run %s --function=parallel --input='dense<0>' --input=1 | FileCheck %s --check-prefix=PARALLEL
// PARALLEL: 9 : index
// PARALLEL-NEXT{LITERAL}: %m = dense<[[0, 0, 2, 0], [0, 0, 0, 0], [1, 0, 3, 0]]>
// RUN: exits 3 isomer run %s --function=parallel --input='dense<0>' --input=0 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: two trips of a parallel loop race in scf.parallel
func.func @parallel(%m: memref<3x4xindex>, %spread: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c2) init (%c3) -> index {
    %v = arith.addi %i, %j : index
    %twice = arith.muli %i, %c2 : index
    %row = arith.muli %twice, %spread : index
    memref.store %v, %m[%row, %j] : memref<3x4xindex>
    scf.reduce(%v : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}

// RUN: isomer run %s --function=forall --input='dense<[1, 2, 3, 4, 5, 6]>' --input=3 | FileCheck %s --check-prefix=FORALL
// FORALL: dense<[2, 4, 3, 8, 10, 6]>
// RUN: exits 3 isomer run %s --function=forall --input='dense<1>' --input=1 2>&1 | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: race in scf.forall
func.func @forall(%x: tensor<6xi32>, %apart: index) -> tensor<6xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %x) -> tensor<6xi32> {
    %at = arith.muli %i, %apart : index
    %part = tensor.extract_slice %out[%at] [2] [1] : tensor<6xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%at] [2] [1] : tensor<2xi32> into tensor<6xi32>
    }
  }
  return %r : tensor<6xi32>
}
