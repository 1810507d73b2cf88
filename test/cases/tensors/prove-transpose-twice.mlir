// Two permutations compose.
// AFTER is from --canonicalize.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<?x64x?xi8>) -> tensor<64x?x?xi8> {
  %0 = tosa.transpose %a {perms = array<i32: 2, 0, 1>} : (tensor<?x64x?xi8>) -> tensor<?x?x64xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<?x?x64xi8>) -> tensor<64x?x?xi8>
  return %1 : tensor<64x?x?xi8>
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<?x64x?xi8>) -> tensor<64x?x?xi8> {
    %0 = tosa.transpose %arg0 {perms = array<i32: 1, 2, 0>} : (tensor<?x64x?xi8>) -> tensor<64x?x?xi8>
    return %0 : tensor<64x?x?xi8>
  }
}
