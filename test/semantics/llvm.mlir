// The arithmetic of the llvm dialect.

// RUN: isomer run %s --function=integers | FileCheck %s --match-full-lines --check-prefix=INTEGERS
func.func @integers() -> (i8, i8, i8, i8, i1, i8, i8, i8, i16, i16) {
  %m7 = llvm.mlir.constant(-7 : i8) : i8
  %two = llvm.mlir.constant(2 : i64) : i8
  %0 = llvm.sdiv %m7, %two : i8
  // INTEGERS: -3 : i8
  %1 = llvm.urem %m7, %two : i8
  // INTEGERS-NEXT: 1 : i8
  %2 = llvm.lshr %m7, %two : i8
  // INTEGERS-NEXT: 62 : i8
  %3 = "llvm.intr.ctlz"(%two) <{is_zero_poison = true}> : (i8) -> i8
  // INTEGERS-NEXT: 6 : i8
  %4 = llvm.icmp "ugt" %m7, %two : i8
  // INTEGERS-NEXT: true
  %5 = llvm.or disjoint %two, %two : i8
  // INTEGERS-NEXT: #ub.poison
  %6 = llvm.add %m7, %m7 overflow<nuw> : i8
  // INTEGERS-NEXT: #ub.poison
  %7 = llvm.ashr exact %m7, %two : i8
  // INTEGERS-NEXT: #ub.poison
  %8 = llvm.zext nneg %m7 : i8 to i16
  // INTEGERS-NEXT: #ub.poison
  %9 = llvm.mlir.constant(1.0 : f16) : i16
  // INTEGERS-NEXT: 15360 : i16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i8, i8, i8, i8, i1, i8, i8, i8, i16, i16
}

// RUN: isomer run %s --function=floats | FileCheck %s --match-full-lines --check-prefix=FLOATS
func.func @floats() -> (f32, i1, f32, f32, vector<3xf32>, f32) {
  %inf = llvm.mlir.constant(0x7F800000 : f32) : f32
  %v = llvm.mlir.constant(dense<[1.5, -4.0]> : vector<2xf32>) : vector<2xf32>
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c2 = llvm.mlir.constant(2 : i32) : i32
  %x = llvm.extractelement %v[%c1 : i32] : vector<2xf32>
  // FLOATS: -4.0 : f32
  %1 = llvm.fcmp "ult" %x, %inf : f32
  // FLOATS-NEXT: true
  %2 = llvm.fadd %x, %inf {fastmathFlags = #llvm.fastmath<nnan, nsz>} : f32
  // FLOATS-NEXT: 0x7F800000 : f32    // inf
  %3 = llvm.fadd %x, %inf {fastmathFlags = #llvm.fastmath<ninf, nsz>} : f32
  // FLOATS-NEXT: #ub.poison
  %zeros = llvm.mlir.zero : vector<2xf32>
  %w = llvm.insertelement %x, %zeros[%c1 : i32] : vector<2xf32>
  %4 = llvm.shufflevector %v, %w [3, 0, 2] : vector<2xf32>
  // FLOATS-NEXT: dense<[-4.0, 1.5, 0.0]> : vector<3xf32>
  %5 = llvm.extractelement %v[%c2 : i32] : vector<2xf32>
  // FLOATS-NEXT: #ub.poison
  return %x, %1, %2, %3, %4, %5 : f32, i1, f32, f32, vector<3xf32>, f32
}

// RUN: isomer run %s --function=intrinsics | FileCheck %s --match-full-lines --check-prefix=INTRINSICS
func.func @intrinsics() -> (i8, i8, i8, i16, i8, i8, i8, i8, i8, f32, f32, f32) {
  %x = llvm.mlir.constant(113 : i8) : i8
  %y = llvm.mlir.constant(-64 : i8) : i8
  %by = llvm.mlir.constant(10 : i8) : i8
  %0 = llvm.intr.fshl(%x, %y, %by) : (i8, i8, i8) -> i8
  // INTRINSICS: -57 : i8
  %1 = llvm.intr.fshr(%x, %y, %by) : (i8, i8, i8) -> i8
  // INTRINSICS-NEXT: 112 : i8
  %2 = llvm.intr.bitreverse(%x) : (i8) -> i8
  // INTRINSICS-NEXT: -114 : i8
  %word = llvm.mlir.constant(0x0102 : i16) : i16
  %3 = llvm.intr.bswap(%word) : (i16) -> i16
  // INTRINSICS-NEXT: 513 : i16
  %4 = llvm.intr.sadd.sat(%x, %x) : (i8, i8) -> i8
  // INTRINSICS-NEXT: 127 : i8
  %5 = llvm.intr.ssub.sat(%y, %x) : (i8, i8) -> i8
  // INTRINSICS-NEXT: -128 : i8
  %6 = llvm.intr.usub.sat(%x, %y) : (i8, i8) -> i8
  // INTRINSICS-NEXT: 0 : i8
  %lanes = llvm.mlir.constant(dense<[3, -2, 5]> : vector<3xi8>) : vector<3xi8>
  %7 = "llvm.intr.vector.reduce.mul"(%lanes) : (vector<3xi8>) -> i8
  // INTRINSICS-NEXT: -30 : i8
  %8 = "llvm.intr.vector.reduce.umax"(%lanes) : (vector<3xi8>) -> i8
  // INTRINSICS-NEXT: -2 : i8
  %f = llvm.mlir.constant(2.5 : f32) : f32
  %9 = llvm.intr.round(%f) : (f32) -> f32
  // INTRINSICS-NEXT: 3.0 : f32
  %10 = llvm.intr.rint(%f) : (f32) -> f32
  // INTRINSICS-NEXT: 2.0 : f32
  %11 = llvm.intr.pow(%f, %10) : (f32, f32) -> f32
  // INTRINSICS-NEXT: 6.25 : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : i8, i8, i8, i16, i8, i8, i8, i8, i8, f32, f32, f32
}
