// A program as small as a generated one, with a `main` for mlir-runner.
func.func @f(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %sum = tosa.add %x, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}

func.func @main() -> f32 {
  %x = arith.constant dense<1.0> : tensor<2x3xf32>
  %y = arith.constant dense<[[1.0, 2.0, 3.0]]> : tensor<1x3xf32>
  %sum = call @f(%x, %y) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %one = arith.constant 1 : index
  %element = tensor.extract %sum[%one, %one] : tensor<2x3xf32>
  return %element : f32
}
