// Findings are stored by cause, can be replayed, and can be declared known.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: exits 1 isomer verify %s --passes=--canonicalize > /dev/null && test -z "$(ls -A)"
// RUN: exits 1 isomer verify %s --passes=--canonicalize --out="it's here" --write-known=known.txt | FileCheck %s
// RUN: ls -A "it's here" "it's here"/findings/* | FileCheck %s --check-prefix=FILES
// FILES: it's here:
// FILES-NEXT: {{^}}findings{{$}}
// FILES: canonicalize-ClampIsNoOp-
// FILES-NEXT: after.mlir
// FILES-NEXT: before.mlir
// FILES-NEXT: finding.json
// RUN: mv "it's here" run
// RUN: exits 1 isomer replay run | FileCheck %s --check-prefix=REPLAY
// REPLAY: before.mlir:2:3: error: @{{small|large}} is different after canonicalize (pattern ClampIsNoOp)
// REPLAY: {{^}}3 different{{$}}
//
// A note in the list survives, also if an editor has had its way with the file.
// RUN: (printf '\357\273\277'; sed 's/  .*/\tour note\r/' known.txt) > edited.txt
// RUN: isomer verify %s --passes=--canonicalize --known=edited.txt --write-known=edited.txt | FileCheck %s --check-prefix=KNOWN
// KNOWN: note: known: @small is different
// KNOWN: {{^}}1 proved, 4 known{{$}}
// RUN: test $(grep -c '  our note$' edited.txt) = 3
// RUN: tr '\n' '\r' < known.txt > returns.txt
// RUN: isomer verify %s --passes=--canonicalize --known=returns.txt | FileCheck %s --check-prefix=KNOWN
// RUN: grep -v tosa-mul known.txt > fewer.txt
// RUN: exits 1 isomer replay run --known=fewer.txt --json | FileCheck %s --check-prefix=JSON
// JSON: "id":"canonicalize-ClampIsNoOp-{{[0-9a-f]+}}","known":true
// JSON: "op":"tosa.mul"{{.*}}"known":false
//
// One that no longer fails passes.
// RUN: sed -i 's/--canonicalize/--cse/' run/findings/*Clamp*/finding.json
// RUN: isomer replay run/findings/*Clamp*/
//
// A finding that cannot be read does not keep the others from running.
// RUN: sed -i 's/"format": 1/"format": 2/' run/findings/*Clamp*/finding.json
// RUN: sed -i 's/"memory": 4096/"memory": "much"/' run/findings/*tosa-mul*/finding.json
// RUN: exits 1 isomer replay run nowhere 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: its format, 2, needs a newer isomer
// BAD: expected {{.*}} at finding.options.memory
// BAD: nowhere:1:1: error: {{.*}} neither a stored finding nor the directory of a run
// BAD: {{^}}1 different, 3 invalid{{$}}
// RUN: exits 2 isomer verify %s --passes=--cse --known=%S/FaultyPasses.cpp 2>&1 | FileCheck %s --check-prefix=NO-LIST
// NO-LIST: line 1: a line must begin with the id of a finding
// RUN: exits 2 isomer verify %s --passes=--cse --known=nowhere
// RUN: exits 2 isomer verify %s --passes=--cse --out=known.txt
//
// What cannot be written is still printed, and leaves nothing behind.
// RUN: (ulimit -f 0; exits 2 isomer verify %s --passes=--canonicalize --out=full 2>&1) | FileCheck %s --check-prefix=FULL
// FULL: 4 different
// FULL: cannot store a finding: {{.*}} File too large
// RUN: test -z "$(find full -mindepth 2 -not -name '*.unfinished')"
//
// Each way to a finding can be replayed.
// RUN: exits 1 isomer check %examples/clamp.mlir <(isomer-opt %examples/clamp.mlir --canonicalize) --fp=exact --out=ways
// RUN: exits 1 isomer verify %examples/gemm.mlir --rewrite=onnx-combine --as-published --out=ways
// RUN: exits 1 isomer verify %examples/sme-splat.mlir --exec=qemu --out=ways
// RUN: echo 'func.func @crashes() { return }' | exits 1 isomer-faulty verify - --passes=--faulty --out=ways
// RUN: exits 1 isomer-faulty replay ways | FileCheck %s --check-prefix=WAYS
// WAYS: {{^}}3 different, 1 crashed{{$}}

// CHECK: @small is different
// CHECK: replay: isomer replay 'it'\''s here/findings/[[ID:canonicalize-ClampIsNoOp-[0-9a-f]+]]'
func.func @small(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: @large is different
// CHECK: findings/[[ID]]'
func.func @large(%x: tensor<2x8xf16>) -> tensor<2x8xf16> {
  %r = tosa.clamp %x {min_val = 0xFC00 : f16, max_val = 0x7C00 : f16, nan_mode = IGNORE} : (tensor<2x8xf16>) -> tensor<2x8xf16>
  return %r : tensor<2x8xf16>
}

// Two folders of one pass are two causes.
// CHECK: findings/canonicalize-tosa-mul-
func.func @times_zero(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %x, %zero, %shift : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: findings/canonicalize-vector-multi-reduction-
func.func @no_dimensions(%x: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %r = vector.multi_reduction <add>, %x, %acc [] : vector<2xi8> to vector<2xi8>
  return %r : vector<2xi8>
}

func.func @right(%x: i8) -> i8 {
  %r = arith.subi %x, %x : i8
  return %r : i8
}
