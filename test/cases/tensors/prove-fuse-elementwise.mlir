// Fusion moves no rounding.
// AFTER is from --linalg-generalize-named-ops --linalg-fuse-elementwise-ops.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<?x768xf16>, %b: tensor<?x768xf16>) -> tensor<?x768xf16> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?x768xf16>
  %e = tensor.empty(%n) : tensor<?x768xf16>
  %0 = linalg.mul ins(%a, %b : tensor<?x768xf16>, tensor<?x768xf16>) outs(%e : tensor<?x768xf16>) -> tensor<?x768xf16>
  %1 = linalg.exp ins(%0 : tensor<?x768xf16>) outs(%e : tensor<?x768xf16>) -> tensor<?x768xf16>
  %2 = linalg.add ins(%1, %a : tensor<?x768xf16>, tensor<?x768xf16>) outs(%e : tensor<?x768xf16>) -> tensor<?x768xf16>
  return %2 : tensor<?x768xf16>
}

//--- after.mlir
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<?x768xf16>, %arg1: tensor<?x768xf16>) -> tensor<?x768xf16> {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x768xf16>
    %0 = tensor.empty(%dim) : tensor<?x768xf16>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<?x768xf16>, tensor<?x768xf16>) outs(%0 : tensor<?x768xf16>) {
    ^bb0(%in: f16, %in_0: f16, %out: f16):
      %2 = arith.mulf %in, %in_0 : f16
      %3 = math.exp %2 : f16
      %4 = arith.addf %3, %in : f16
      linalg.yield %4 : f16
    } -> tensor<?x768xf16>
    return %1 : tensor<?x768xf16>
  }
}
