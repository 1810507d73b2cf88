// Undefined behaviour, poison, shapes and vacuity.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --poison-inputs | FileCheck %s --check-prefixes=CHECK,POISON

//--- before.mlir
// Undefined behaviour counts in dead code too.
// CHECK: @dead_division is different
// CHECK-NEXT: AFTER is undefined: the divisor is zero in arith.divui
func.func @dead_division(%x: i8) -> i8 {
  return %x : i8
}

// CHECK: @hoisted_division is different
// CHECK-NEXT: AFTER is undefined
// CHECK-NEXT: %c = false
func.func @hoisted_division(%c: i1, %x: i8) -> i8 {
  %r = scf.if %c -> i8 {
    %q = arith.divui %x, %x : i8
    scf.yield %q : i8
  } else {
    scf.yield %x : i8
  }
  return %r : i8
}

// PLAIN: @select_to_and is proved
// POISON: @select_to_and is different
// POISON-NEXT: a value is poison
// POISON-NEXT: %a = false
// POISON-NEXT: %b = #ub.poison
func.func @select_to_and(%a: i1, %b: i1) -> i1 {
  %false = arith.constant false
  %r = arith.select %a, %b, %false : i1
  return %r : i1
}

// Any bits will do there, but %y may be poison.
// PLAIN: @uninitialised_before is proved
// POISON: @uninitialised_before is different
func.func @uninitialised_before(%x: tensor<1xi8>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %e = tensor.empty() : tensor<2xi8>
  %r = tensor.insert_slice %x into %e[0] [1] [1] : tensor<1xi8> into tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK: @uninitialised_after is different
// CHECK-NEXT: a value is poison or uninitialised
func.func @uninitialised_after(%x: tensor<2xi8>) -> tensor<2xi8> {
  return %x : tensor<2xi8>
}

// Only an extent of 0 shows it.
// CHECK: @empty_tensor is different
// CHECK-NEXT: AFTER is undefined: an index is out of bounds
// CHECK-NEXT: %x = dense<> : tensor<0xi8>
func.func @empty_tensor(%x: tensor<?xi8>) -> tensor<?xi8> {
  return %x : tensor<?xi8>
}

// CHECK: @shape is different
// CHECK-NEXT: a shape differs: result 0
// CHECK-NEXT: %x = dense<0> : tensor<1xi8>
// CHECK-NEXT: before = [1]
// CHECK-NEXT: after = [2]
func.func @shape(%x: tensor<?xi8>) -> tensor<?xi8> {
  return %x : tensor<?xi8>
}

// It is replayed at one element.
// CHECK: @past_32_bits is different
// CHECK-NEXT: result 0 at [429496729{{[6-9]}}]
func.func @past_32_bits(%x: tensor<?xi8>) -> tensor<?xi8> {
  return %x : tensor<?xi8>
}

// Only the solver finds an input on which BEFORE is defined.
// CHECK: @rare_shape is proved
func.func @rare_shape(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<1009xi8> {
  %r = tensor.concat dim(0) %x, %y, %y : (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) -> tensor<1009xi8>
  return %r : tensor<1009xi8>
}

// No extent is both even and 1009.
// CHECK: @no_shape is vacuous
func.func @no_shape(%x: tensor<?xi8>) -> tensor<1009xi8> {
  %r = tensor.concat dim(0) %x, %x : (tensor<?xi8>, tensor<?xi8>) -> tensor<1009xi8>
  return %r : tensor<1009xi8>
}

// CHECK: @no_elements is vacuous
func.func @no_elements(%x: tensor<0xi8>) -> tensor<0xi8> {
  return %x : tensor<0xi8>
}

// CHECK: @affine_overflow_excluded is proved
func.func @affine_overflow_excluded(%x: index) -> i1 {
  %y = affine.apply affine_map<(d) -> (d + 1)>(%x)
  %r = arith.cmpi sgt, %y, %x : index
  return %r : i1
}

// CHECK: @arith_overflow_wraps is different
// CHECK-NEXT: a value differs
// CHECK-NEXT: %x = 9223372036854775807 : index
func.func @arith_overflow_wraps(%x: index) -> i1 {
  %c1 = arith.constant 1 : index
  %y = arith.addi %x, %c1 : index
  %r = arith.cmpi sgt, %y, %x : index
  return %r : i1
}

//--- after.mlir
func.func @dead_division(%x: i8) -> i8 {
  %dead = arith.divui %x, %x : i8
  return %x : i8
}

func.func @hoisted_division(%c: i1, %x: i8) -> i8 {
  %q = arith.divui %x, %x : i8
  %r = arith.select %c, %q, %x : i8
  return %r : i8
}

func.func @select_to_and(%a: i1, %b: i1) -> i1 {
  %r = arith.andi %a, %b : i1
  return %r : i1
}

func.func @uninitialised_before(%x: tensor<1xi8>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %r = tensor.insert_slice %x into %y[0] [1] [1] : tensor<1xi8> into tensor<2xi8>
  return %r : tensor<2xi8>
}

func.func @uninitialised_after(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tensor.empty() : tensor<2xi8>
  return %r : tensor<2xi8>
}

func.func @empty_tensor(%x: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %dead = tensor.extract %x[%c0] : tensor<?xi8>
  return %x : tensor<?xi8>
}

func.func @shape(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = tensor.concat dim(0) %x, %x : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @past_32_bits(%x: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %r = tensor.generate %n {
  ^bb0(%i: index):
    %low = arith.index_castui %i : index to i32
    %j = arith.index_castui %low : i32 to index
    %v = tensor.extract %x[%j] : tensor<?xi8>
    tensor.yield %v : i8
  } : tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @rare_shape(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<1009xi8> {
  %t = tensor.concat dim(0) %x, %y : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %r = tensor.concat dim(0) %t, %y : (tensor<?xi8>, tensor<?xi8>) -> tensor<1009xi8>
  return %r : tensor<1009xi8>
}

func.func @no_shape(%x: tensor<?xi8>) -> tensor<1009xi8> {
  %r = tensor.empty() : tensor<1009xi8>
  return %r : tensor<1009xi8>
}

func.func @no_elements(%x: tensor<0xi8>) -> tensor<0xi8> {
  %r = tensor.empty() : tensor<0xi8>
  return %r : tensor<0xi8>
}

func.func @affine_overflow_excluded(%x: index) -> i1 {
  %r = arith.constant true
  return %r : i1
}

func.func @arith_overflow_wraps(%x: index) -> i1 {
  %r = arith.constant true
  return %r : i1
}
