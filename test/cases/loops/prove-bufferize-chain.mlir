// Tensors become buffers across the function boundary.
// AFTER is from --one-shot-bufferize="bufferize-function-boundaries
// function-boundary-type-conversion=identity-layout-map".
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<12x20xf16>, %b: tensor<12x20xf16>) -> tensor<12x20xf16> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<12x20xf16>
  %e = tensor.empty() : tensor<12x20xf16>
  %0 = linalg.mul ins(%a, %b : tensor<12x20xf16>, tensor<12x20xf16>) outs(%e : tensor<12x20xf16>) -> tensor<12x20xf16>
  %1 = linalg.exp ins(%0 : tensor<12x20xf16>) outs(%e : tensor<12x20xf16>) -> tensor<12x20xf16>
  %2 = linalg.add ins(%1, %a : tensor<12x20xf16>, tensor<12x20xf16>) outs(%e : tensor<12x20xf16>) -> tensor<12x20xf16>
  return %2 : tensor<12x20xf16>
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<12x20xf16>, %arg1: memref<12x20xf16>) -> memref<12x20xf16> {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<12x20xf16>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<12x20xf16>
    linalg.mul ins(%arg0, %arg1 : memref<12x20xf16>, memref<12x20xf16>) outs(%alloc : memref<12x20xf16>)
    linalg.exp ins(%alloc : memref<12x20xf16>) outs(%alloc : memref<12x20xf16>)
    linalg.add ins(%alloc, %arg0 : memref<12x20xf16>, memref<12x20xf16>) outs(%alloc : memref<12x20xf16>)
    return %alloc : memref<12x20xf16>
  }
}
