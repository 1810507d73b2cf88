// Faults that only show when AFTER runs, since its ops have no semantics.
//
// RUN: split-file %s %t
// RUN: for exec in host qemu; do \
// RUN:   exits 1 isomer check %t/before.mlir %t/after.mlir --exec=$exec | FileCheck %t/after.mlir || exit 1; \
// RUN: done
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --exec=qemu --function=value --json | FileCheck %s --check-prefix=JSON
// JSON: "kind":"value"{{.*}}"vscale":1{{.*}}"oracle":"qemu"{{.*}}"verdict":"different"

//--- before.mlir
func.func @value(%x: i32) -> i32 { return %x : i32 }
func.func @trap(%x: i32) -> i32 { return %x : i32 }
func.func @hang(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
  }
  return %n : index
}
func.func @underrun(%m: memref<2xi8>) { return }
func.func @stray(%m: memref<2xi8>) { return }

//--- after.mlir
// CHECK: @value is different
// CHECK-NEXT: a value differs
func.func @value(%x: i32) -> i32 {
  %0 = llvm.inttoptr %x : i32 to !llvm.ptr
  %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %2 = llvm.ptrtoint %1 : !llvm.ptr to i32
  return %2 : i32
}

// CHECK: @trap is different
// CHECK-NEXT: its machine code traps
func.func @trap(%x: i32) -> i32 {
  "llvm.intr.trap"() : () -> ()
  return %x : i32
}

// CHECK: @hang is different
// CHECK-NEXT: its machine code does not end
func.func @hang(%n: index) -> index {
  cf.br ^loop
^loop:
  cf.br ^loop
}

// CHECK: @underrun is different
// CHECK-NEXT: its machine code writes before the start of %m
func.func @underrun(%m: memref<2xi8>) {
  %index = memref.extract_aligned_pointer_as_index %m : memref<2xi8> -> index
  %address = arith.index_cast %index : index to i64
  %start = llvm.inttoptr %address : i64 to !llvm.ptr
  %before = llvm.getelementptr %start[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %one = arith.constant 1 : i8
  llvm.store %one, %before : i8, !llvm.ptr
  return
}

// CHECK: @stray is different
// CHECK-NEXT: memory differs: %m at [0]
func.func @stray(%m: memref<2xi8>) {
  %index = memref.extract_aligned_pointer_as_index %m : memref<2xi8> -> index
  %address = arith.index_cast %index : index to i64
  %start = llvm.inttoptr %address : i64 to !llvm.ptr
  %one = arith.constant 1 : i8
  llvm.store %one, %start : i8, !llvm.ptr
  return
}
