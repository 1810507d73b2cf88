// The ui8 bound 200 is sign-extended and then raised to 0, so every element
// clamps to 0.
// Note: types accepted by the dialect but outside the TOSA 1.0 type tables.
// AFTER is from --pass-pipeline="builtin.module(func.func(tosa-to-linalg))".
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.clamp %x {min_val = 10 : ui8, max_val = 200 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

//--- after.mlir
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<2xui8>) -> tensor<2xui8> {
    %0 = builtin.unrealized_conversion_cast %arg0 : tensor<2xui8> to tensor<2xi8>
    %1 = tensor.empty() : tensor<2xi8>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%0 : tensor<2xi8>) outs(%1 : tensor<2xi8>) {
    ^bb0(%in: i8, %out: i8):
      %c10_i8 = arith.constant 10 : i8
      %c0_i8 = arith.constant 0 : i8
      %4 = arith.maxui %c10_i8, %in : i8
      %5 = arith.minui %c0_i8, %4 : i8
      linalg.yield %5 : i8
    } -> tensor<2xi8>
    %3 = builtin.unrealized_conversion_cast %2 : tensor<2xi8> to tensor<2xui8>
    return %3 : tensor<2xui8>
  }
}
