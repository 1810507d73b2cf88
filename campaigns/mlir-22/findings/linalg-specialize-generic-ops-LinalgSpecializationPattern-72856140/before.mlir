module {
  func.func @f(%arg0: tensor<2x2xf16>, %arg1: tensor<2x1xf16>, %arg2: tensor<2x1xf16>) -> tensor<2x1xf16> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2)>], iterator_types = ["parallel", "reduction", "parallel"]} ins(%arg0, %arg2 : tensor<2x2xf16>, tensor<2x1xf16>) outs(%arg1 : tensor<2x1xf16>) {
    ^bb0(%in: f16, %in_0: f16, %out: f16):
      %1 = arith.mulf %in, %in_0 : f16
      %2 = arith.addf %out, %1 : f16
      linalg.yield %2 : f16
    } -> tensor<2x1xf16>
    return %0 : tensor<2x1xf16>
  }
}
