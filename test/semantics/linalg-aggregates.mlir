// pack, unpack and softmax.

// RUN: isomer run %s --function=packs | FileCheck %s --match-full-lines --check-prefix=PACKS
func.func @packs() -> (tensor<2x2x2xi8>, tensor<2x3xi8>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %nine = arith.constant 9 : i8
  %e = tensor.empty() : tensor<2x2x2xi8>
  %p = linalg.pack %x padding_value(%nine : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x3xi8> -> tensor<2x2x2xi8>
  // PACKS{LITERAL}: dense<[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]> : tensor<2x2x2xi8>
  %f = tensor.empty() : tensor<2x3xi8>
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %f : tensor<2x2x2xi8> -> tensor<2x3xi8>
  // PACKS-NEXT{LITERAL}: dense<[[1, 2, 4], [3, 9, 6]]> : tensor<2x3xi8>
  return %p, %u : tensor<2x2x2xi8>, tensor<2x3xi8>
}

// RUN: isomer run %s --function=softmax | FileCheck %s --match-full-lines --check-prefix=SOFTMAX
func.func @softmax() -> tensor<2x2xf32> {
  %x = arith.constant dense<[[1000.0, 0xFF800000], [1000.0, 3.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  // SOFTMAX{LITERAL}: dense<[[0.5, 0.0], [0.5, 1.0]]> : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
