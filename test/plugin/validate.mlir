// The pass stops the pipeline at the first step that is wrong.
// RUN: rm -rf %t && not mlir-opt %s --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(isomer-validate{pipeline=func.func(cse,canonicalize),sccp out=%t})' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=sccp
// CHECK: remark: func.func(cse): 1 proved
// CHECK: validate.mlir:26:1: error: @f is different after canonicalize (pattern ClampIsNoOp)
// CHECK: after = nan
// RUN: exits 1 isomer replay %t --write-known=%t/known.txt

// Otherwise it leaves what the pipeline leaves.
// RUN: mlir-opt %s --cse --canonicalize > %t/plain
// RUN: isomer-opt %s --isomer-validate='pipeline=cse,canonicalize assume-finite require=proved' | diff - %t/plain
// RUN: isomer-opt %s --isomer-validate='pipeline=cse,canonicalize known=%t/known.txt' | diff - %t/plain

// It has the dialects and the semantics of other plugins.
// RUN: mlir-opt %examples/out-of-tree/test/lower.mlir --load-dialect-plugin=%dsp --load-pass-plugin=%dsp \
// RUN:   --load-pass-plugin=%plugin --pass-pipeline='builtin.module(isomer-validate{pipeline=lower-dsp})' 2>&1 \
// RUN:   | grep 'remark: lower-dsp: 2 proved'

// A weak verdict is a warning, unless more is required.
// RUN: echo 'func.func @g(%%x: memref<*xi8>) -> memref<*xi8> { return %%x : memref<*xi8> }' > %t/g.mlir
// RUN: isomer-opt %t/g.mlir --isomer-validate=pipeline=convert-func-to-llvm 2>&1 | grep 'warning: @g is unsupported'
// RUN: not isomer-opt %t/g.mlir --isomer-validate='pipeline=convert-func-to-llvm require=tested'
// RUN: not isomer-opt %s --isomer-validate=pipeline=no-such-pass 2>&1 | grep "cannot use 'no-such-pass'"

func.func @f(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %a = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  %b = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}
