// The index dialect, affine maps, calls and conditionals.

// RUN: isomer run %s --function=index | FileCheck %s --match-full-lines --check-prefix=INDEX
func.func @index() -> (index, index, index, index, index, index, index, index, index, i1, i128, i128) {
  %m7 = index.constant -7
  %c2 = index.constant 2
  %bits = index.sizeof
  // INDEX: 64 : index
  %1 = index.divs %m7, %c2
  // INDEX-NEXT: -3 : index
  %2 = index.floordivs %m7, %c2
  // INDEX-NEXT: -4 : index
  %3 = index.ceildivs %m7, %c2
  // INDEX-NEXT: -3 : index
  %4 = index.ceildivu %m7, %c2
  // INDEX-NEXT: 9223372036854775805 : index
  %5 = index.rems %m7, %c2
  // INDEX-NEXT: -1 : index
  %6 = index.maxu %m7, %c2
  // INDEX-NEXT: -7 : index
  %7 = index.shrs %m7, %c2
  // INDEX-NEXT: -2 : index
  %8 = index.shl %c2, %bits
  // INDEX-NEXT: #ub.poison
  %9 = index.cmp ugt(%m7, %c2)
  // INDEX-NEXT: true
  %10 = index.casts %m7 : index to i128
  // INDEX-NEXT: -7 : i128
  %11 = index.castu %m7 : index to i128
  // INDEX-NEXT: 18446744073709551609 : i128
  return %bits, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : index, index, index, index, index, index, index, index, index, i1, i128, i128
}

// RUN: isomer run %s --function=affine | FileCheck %s --match-full-lines --check-prefix=AFFINE
func.func @affine() -> (index, index, index, index, index) {
  %m7 = arith.constant -7 : index
  %c3 = arith.constant 3 : index
  %0 = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%m7)[%c3]
  // AFFINE: -3 : index
  %1 = affine.apply affine_map<(d)[s] -> (d ceildiv s)>(%m7)[%c3]
  // AFFINE-NEXT: -2 : index
  %2 = affine.apply affine_map<(d)[s] -> (d mod s)>(%m7)[%c3]
  // AFFINE-NEXT: 2 : index
  %3 = affine.min affine_map<(d)[s] -> (d * 2, s - 20, 0)>(%m7)[%c3]
  // AFFINE-NEXT: -17 : index
  %4 = affine.max affine_map<(d)[s] -> (d * 2, s - 20, 0)>(%m7)[%c3]
  // AFFINE-NEXT: 0 : index
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// RUN: isomer run %s --function=untaken | FileCheck %s --match-full-lines --check-prefix=UNTAKEN
func.func @untaken() -> (i8) {
  %c0 = arith.constant 0 : i8
  %c6 = arith.constant 6 : i8
  %isZero = arith.cmpi eq, %c0, %c0 : i8
  %r = scf.if %isZero -> i8 {
    scf.yield %c6 : i8
  } else {
    %q = arith.divsi %c6, %c0 : i8
    scf.yield %q : i8
  }
  // UNTAKEN: 6 : i8
  return %r : i8
}

// RUN: exits 3 isomer run %s --function=branch_on_poison 2>&1 | FileCheck %s --check-prefix=BRANCH-ON-POISON
// BRANCH-ON-POISON: undefined on this input: the condition is poison
func.func @branch_on_poison() {
  %p = ub.poison : i1
  scf.if %p {
  }
  return
}
