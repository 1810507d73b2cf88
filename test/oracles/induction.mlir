// Loops that have no summary are proved for any number of trips, and only if they are right.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s

//--- before.mlir
// The dependence goes the same way along both loops.
// CHECK: @interchanged is proved
func.func @interchanged(%a: memref<?x?xi32>, %n: index, %m: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %m {
      %x = affine.load %a[%i - 1, %j - 1] : memref<?x?xi32>
      %y = affine.load %a[%i, %j] : memref<?x?xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// CHECK: @interchanged_against_a_dependence is different
func.func @interchanged_against_a_dependence(%a: memref<?x?xi32>, %n: index, %m: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %m {
      %x = affine.load %a[%i - 1, %j + 1] : memref<?x?xi32>
      %y = affine.load %a[%i, %j] : memref<?x?xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// CHECK: @fused is proved
func.func @fused(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  affine.for %i = 1 to %n {
    %x1 = affine.load %a[%i - 1] : memref<?xi32>
    %y1 = affine.load %b[%i] : memref<?xi32>
    %z1 = arith.addi %x1, %y1 : i32
    affine.store %z1, %b[%i] : memref<?xi32>
  }
  return
}

// The second loop reads what the first has yet to write.
// CHECK: @fused_too_early is different
func.func @fused_too_early(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  affine.for %i = 1 to %n {
    %x1 = affine.load %a[%i + 1] : memref<?xi32>
    %y1 = affine.load %b[%i] : memref<?xi32>
    %z1 = arith.addi %x1, %y1 : i32
    affine.store %z1, %b[%i] : memref<?xi32>
  }
  return
}

// Only a long loop shows it.
// CHECK: @cut_short is different
func.func @cut_short(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

// CHECK: @one_trip_more is different
func.func @one_trip_more(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

// CHECK: @stored_twice is different
func.func @stored_twice(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

// CHECK: @reversed is different
func.func @reversed(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

// It returns what was there before the loop.
// CHECK: @read_too_early is different
func.func @read_too_early(%a: memref<?xi32>, %n: index) -> i32 {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  %r = affine.load %a[300] : memref<?xi32>
  return %r : i32
}

// It stores the same, but may divide by zero on the way.
// CHECK: @new_division is different
func.func @new_division(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

//--- after.mlir
func.func @interchanged(%a: memref<?x?xi32>, %n: index, %m: index) {
  affine.for %j = 1 to %m {
    affine.for %i = 1 to %n {
      %x = affine.load %a[%i - 1, %j - 1] : memref<?x?xi32>
      %y = affine.load %a[%i, %j] : memref<?x?xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @interchanged_against_a_dependence(%a: memref<?x?xi32>, %n: index, %m: index) {
  affine.for %j = 1 to %m {
    affine.for %i = 1 to %n {
      %x = affine.load %a[%i - 1, %j + 1] : memref<?x?xi32>
      %y = affine.load %a[%i, %j] : memref<?x?xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @fused(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
    %x1 = affine.load %a[%i - 1] : memref<?xi32>
    %y1 = affine.load %b[%i] : memref<?xi32>
    %z1 = arith.addi %x1, %y1 : i32
    affine.store %z1, %b[%i] : memref<?xi32>
  }
  return
}

func.func @fused_too_early(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
    %x1 = affine.load %a[%i + 1] : memref<?xi32>
    %y1 = affine.load %b[%i] : memref<?xi32>
    %z1 = arith.addi %x1, %y1 : i32
    affine.store %z1, %b[%i] : memref<?xi32>
  }
  return
}

func.func @cut_short(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to min affine_map<()[n] -> (n, 1000)>()[%n] {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

func.func @one_trip_more(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to affine_map<()[n] -> (n + 1)>()[%n] {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return
}

func.func @stored_twice(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
    %x1 = affine.load %a[%i - 1] : memref<?xi32>
    %y1 = affine.load %a[%i] : memref<?xi32>
    %z1 = arith.addi %x1, %y1 : i32
    affine.store %z1, %a[%i] : memref<?xi32>
  }
  return
}

func.func @reversed(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[symbol(%n) - %i - 1] : memref<?xi32>
    %y = affine.load %a[symbol(%n) - %i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[symbol(%n) - %i] : memref<?xi32>
  }
  return
}

func.func @read_too_early(%a: memref<?xi32>, %n: index) -> i32 {
  %r = affine.load %a[300] : memref<?xi32>
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
  }
  return %r : i32
}

func.func @new_division(%a: memref<?xi32>, %n: index) {
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i] : memref<?xi32>
    %q = arith.divui %x, %z : i32
  }
  return
}
