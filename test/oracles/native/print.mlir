// Machine code has to print what BEFORE prints.
// RUN: isomer verify %s --passes=--canonicalize --exec=host | FileCheck %s --check-prefix=RIGHT
// RUN: isomer verify %s --passes=--canonicalize --exec=qemu --timeout=5 | FileCheck %s --check-prefix=RIGHT
// RIGHT: @f is tested {{.*}} its machine code agrees

// The interpreter knows nothing of `powi`, so only the machine code can show these.
// DEFINE: %{wrong} = exits 1 isomer check %s %t.mlir --exec=host | FileCheck %s
// DEFINE: %{hidden} = s/arith.mulf %x, %x : f32/llvm.intr.powi(%x, %k) : (f32, i32) -> f32/
// RUN: sed '%{hidden}; s/^  %k = arith.constant 2/  %k = arith.constant 3/' %s > %t.mlir
// RUN: %{wrong} --check-prefix=NUMBER
// NUMBER: @f is different
// NUMBER: vector.print
// RUN: sed '%{hidden}; s/^    vector.print str "big"/vector.print str "large"/' %s > %t.mlir
// RUN: %{wrong} --check-prefix=TEXT
// TEXT: @f is different
// RUN: sed '%{hidden}; /^  vector.print %a/d' %s > %t.mlir
// RUN: %{wrong} --check-prefix=TEXT

func.func @f(%x: f32, %m: i32, %a: vector<2xi8>) {
  %k = arith.constant 2 : i32
  %y = arith.mulf %x, %x : f32
  vector.print %y : f32
  %isBig = arith.cmpi sgt, %m, %k : i32
  scf.if %isBig {
    vector.print str "big"
    vector.print %m : i32
  }
  vector.print %a : vector<2xi8>
  return
}
