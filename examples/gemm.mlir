// With a batch of 1, the Add stretches the product to three rows. A Gemm cannot.
func.func @layer(%x: tensor<?x2xf32>, %w: tensor<2x2xf32>, %bias: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %p = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %y = "onnx.Add"(%p, %bias) : (tensor<?x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}
