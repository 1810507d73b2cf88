// The cf dialect, and TOSA's control flow.

// The loop has two exits, and a value of its body is used after it.
// RUN: isomer run %s --function=find --input='dense<[4, 9, 7, 9]>' --input=7 | FileCheck %s --check-prefix=FOUND
// FOUND: 2 : index
// RUN: isomer run %s --function=find --input='dense<[4, 9, 7, 9]>' --input=5 | FileCheck %s --check-prefix=MISSING
// MISSING: -1 : index
// RUN: isomer verify %s --function=find --passes=--lift-cf-to-scf | FileCheck %s --check-prefix=LIFTED
// LIFTED: @find is proved
func.func @find(%x: tensor<4xi32>, %wanted: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  cf.br ^test(%c0 : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^look, ^missing
^look:
  %v = tensor.extract %x[%i] : tensor<4xi32>
  %is = arith.cmpi eq, %v, %wanted : i32
  %next = arith.addi %i, %c1 : index
  cf.cond_br %is, ^found, ^test(%next : index)
^found:
  return %i : index
^missing:
  %none = arith.constant -1 : index
  return %none : index
}

// RUN: isomer run %s --function=switch --input=7 | FileCheck %s --check-prefix=CASE
// CASE: 14 : i8
// RUN: isomer run %s --function=switch --input=1 | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: 1 : i8
// RUN: exits 3 isomer run %s --function=switch --input=0 2>&1 | FileCheck %s --check-prefix=ABORT
// ABORT: it aborts on this input
func.func @switch(%x: i8) -> i8 {
  %twice = arith.addi %x, %x : i8
  cf.switch %x : i8, [default: ^end(%x : i8), 7: ^end(%twice : i8), 0: ^fail]
^fail:
  %false = arith.constant false
  cf.assert %false, "zero"
  cf.br ^end(%x : i8)
^end(%r: i8):
  return %r : i8
}

// RUN: exits 3 isomer verify %s --function=irreducible --passes=--lift-cf-to-scf | FileCheck %s --check-prefix=IRREDUCIBLE
// IRREDUCIBLE: a loop has several entries
func.func @irreducible(%c: i1) -> i1 {
  cf.cond_br %c, ^second, ^first
^first:
  cf.cond_br %c, ^end, ^second
^second:
  cf.cond_br %c, ^first, ^second
^end:
  return %c : i1
}

// RUN: isomer run %s --function=tosa --input='dense<3>' | FileCheck %s --check-prefix=TOSA
// TOSA: dense<-24> : tensor<1xi32>
// RUN: isomer verify %s --function=tosa --passes=--tosa-to-scf | FileCheck %s --check-prefix=LOWERED
// LOWERED: @tosa is bounded
func.func @tosa(%x: tensor<1xi32>) -> tensor<1xi32> {
  %limit = "tosa.const"() <{values = dense<20> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %grown = tosa.while_loop (%a = %x) : (tensor<1xi32>) -> tensor<1xi32> {
    %small = tosa.greater %limit, %a : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %shape = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
    %flag = tosa.reshape %small, %shape : (tensor<1xi1>, !tosa.shape<0>) -> tensor<i1>
    tosa.yield %flag : tensor<i1>
  } do {
  ^bb0(%a: tensor<1xi32>):
    %twice = tosa.add %a, %a : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %twice : tensor<1xi32>
  }
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %r = tosa.cond_if %true (%a = %zero, %b = %grown) : tensor<i1> (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32> {
  ^bb0(%a: tensor<1xi32>, %b: tensor<1xi32>):
    %d = tosa.sub %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %d : tensor<1xi32>
  } else {
  ^bb0(%a: tensor<1xi32>, %b: tensor<1xi32>):
    tosa.yield %b : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
