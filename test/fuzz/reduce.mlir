// RUN: rm -rf %t
// RUN: exits 1 isomer verify %s --function=buried --out=%t/value \
// RUN:   --passes='symbol-dce,func.func(cse,canonicalize{max-iterations=9},cse),sccp'
// RUN: (cd %t/value/findings/* && echo reported > notes.txt && isomer reduce .) | FileCheck %s
// RUN: grep reported %t/value/findings/*/notes.txt
// CHECK: @buried is different after canonicalize (pattern ClampIsNoOp)
// CHECK: reduced from 13 to 1 ops
// RUN: cat %t/value/findings/*/{before.mlir,finding.json} | FileCheck %s --check-prefix=STORED
// STORED: func.func @buried(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
// STORED-NEXT: tosa.clamp %arg0
// STORED-NEXT: return
// STORED: "file": "{{.*}}reduce.mlir"
// STORED: "passes": "func.func(canonicalize{max-iterations=9})"
// RUN: exits 1 isomer replay %t/value
// RUN: test $(ls -A %t/value/findings | wc -l) = 1
//
// RUN: exits 1 isomer-faulty verify %s --function=crashes --passes='--cse --faulty' --out=%t/crash
// RUN: isomer-faulty reduce %t/crash/findings/* | FileCheck %s --check-prefix=CRASH
// CRASH: @crashes crashed in faulty
// CRASH: reduced from 2 to 0 ops
//
// A flag among the passes outlives them.
// RUN: echo 'func.func @crashes() { "some.op"() : () -> () return }' \
// RUN:   | exits 1 isomer-faulty verify - --passes='--allow-unregistered-dialect --cse --faulty' --out=%t/flag
// RUN: isomer-faulty reduce %t/flag/findings/*
// RUN: grep '"allow-unregistered-dialect": true' %t/flag/findings/*/finding.json
//
// One that cannot be reduced stays as it is.
// RUN: sed -i 's/canonicalize{max-iterations=9}/cse/' %t/value/findings/*/finding.json
// RUN: cp -r %t/value %t/copy
// RUN: exits 2 isomer reduce %t/value/findings/* 2>&1 | FileCheck %s --check-prefix=FIXED
// FIXED: it no longer fails
// RUN: diff -r %t/value %t/copy
// RUN: exits 1 isomer check %examples/clamp.mlir <(isomer-opt %examples/clamp.mlir --canonicalize) --out=%t/check
// RUN: exits 2 isomer reduce %t/check/findings/* 2>&1 | FileCheck %s --check-prefix=CHECKED
// CHECKED: a finding of 'check' cannot be reduced

!t = tensor<6x5xf32>

// The unused product has a fault of its own, which must not take over.
func.func @buried(%a: !t, %b: !t, %flag: i1, %n: i32) -> (!t, i32, !t) {
  %zero = "tosa.const"() <{values = dense<0.0> : !t}> : () -> !t
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %unused = tosa.mul %a, %zero, %shift : (!t, !t, tensor<1xi8>) -> !t
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = tosa.add %a, %b : (!t, !t) -> !t
  %square = arith.muli %n, %n : i32
  %r = scf.for %i = %c1 to %c3 step %c1 iter_args(%x = %sum) -> !t {
    %y = scf.if %flag -> !t {
      %clamped = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (!t) -> !t
      %z = tosa.abs %clamped : (!t) -> !t
      scf.yield %z : !t
    } else {
      scf.yield %b : !t
    }
    scf.yield %y : !t
  }
  %floor = tosa.floor %r : (!t) -> !t
  %last = tosa.ceil %a : (!t) -> !t
  return %floor, %square, %last : !t, i32, !t
}

func.func @crashes(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  %1 = arith.muli %0, %x : i8
  return %1 : i8
}
