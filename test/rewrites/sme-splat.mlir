// RUN: for type in 16:i8 8:i16 4:i32 2:i64 1:i128; do \
// RUN:   sed "s/SIDE/${type%:*}/g; s/TYPE/${type#*:}/g; s/ZERO/0/; s/OTHER/-3/" %s | grep -v RUN; echo "//" -----; \
// RUN: done > %t
// RUN: for type in 8:f16 8:bf16 4:f32 2:f64; do \
// RUN:   sed "s/SIDE/${type%:*}/g; s/TYPE/${type#*:}/g; s/ZERO/0.0/; s/OTHER/-0.0/" %s | grep -v RUN; echo "//" -----; \
// RUN: done >> %t
// RUN: isomer-opt %t --split-input-file --sme-splat | FileCheck %s
// RUN: isomer verify %t --rewrite=sme-splat | FileCheck %s --check-prefix=PROVED
// PROVED: {{^}}18 proved, 9 unchanged{{$}}
//
// As machine code only i128 fails: MLIR's `zero` clears nothing, and LLVM has no
// splat of it.
// RUN: exits 1 isomer verify %t --rewrite=sme-splat --exec=qemu --function=zero | FileCheck %s --check-prefix=CLEARS
// CLEARS: is different
// CLEARS: after = {{[1-9][0-9]{30}[0-9]*$}}
// CLEARS: {{^}}8 tested, 1 different{{$}}
// RUN: exits 3 isomer verify %t --rewrite=sme-splat --exec=qemu --function=other | FileCheck %s --check-prefix=FILLS
// FILLS: LLVM cannot compile it
// FILLS: {{^}}8 tested, 1 unsupported{{$}}

!tile = vector<[SIDE]x[SIDE]xTYPE>

// CHECK-LABEL: @zero
// CHECK-NEXT: arm_sme.zero : vector<[16]x[16]xi8>
func.func @zero() -> !tile {
  %tile = arith.constant dense<ZERO> : !tile
  return %tile : !tile
}

// CHECK-LABEL: @other
// CHECK: %[[ROW:.*]] = arith.constant dense<-3> : vector<[16]xi8>
// CHECK: %[[COUNT:.*]] = arith.muli %vscale, %c16
// CHECK: scf.for %[[I:.*]] = %c0 to %[[COUNT]] step %c1 iter_args(%[[TILE:.*]] =
// CHECK-NEXT: arm_sme.insert_tile_slice %[[ROW]], %[[TILE]][%[[I]]]
func.func @other() -> !tile {
  %tile = arith.constant dense<OTHER> : !tile
  return %tile : !tile
}

func.func @no_tiles() -> (vector<SIDEx[SIDE]xTYPE>, vector<[SIDE]xTYPE>, vector<[16]x[16]xi1>, vector<[2]x[2]xindex>) {
  %0 = arith.constant dense<ZERO> : vector<SIDEx[SIDE]xTYPE>
  %1 = arith.constant dense<ZERO> : vector<[SIDE]xTYPE>
  %2 = arith.constant dense<false> : vector<[16]x[16]xi1>
  %3 = arith.constant dense<0> : vector<[2]x[2]xindex>
  return %0, %1, %2, %3 : vector<SIDEx[SIDE]xTYPE>, vector<[SIDE]xTYPE>, vector<[16]x[16]xi1>, vector<[2]x[2]xindex>
}
