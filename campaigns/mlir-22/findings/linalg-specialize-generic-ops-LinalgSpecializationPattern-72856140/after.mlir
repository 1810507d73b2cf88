module {
  func.func @f(%arg0: tensor<2x2xf16>, %arg1: tensor<2x1xf16>, %arg2: tensor<2x1xf16>) -> tensor<2x1xf16> {
    %0 = linalg.matmul ins(%arg0, %arg2 : tensor<2x2xf16>, tensor<2x1xf16>) outs(%arg1 : tensor<2x1xf16>) -> tensor<2x1xf16>
    return %0 : tensor<2x1xf16>
  }
}
