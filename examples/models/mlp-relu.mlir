// The layers of mlp.mlir without their biases, each with a ReLU.
func.func @mlp(
    %x: tensor<1x256x784xf32>,
    %w1: tensor<1x784x4096xf32>,
    %w2: tensor<1x4096x4096xf32>,
    %w3: tensor<1x4096x10xf32>) -> tensor<1x256x10xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.matmul %x, %w1, %zero, %zero : (tensor<1x256x784xf32>, tensor<1x784x4096xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x4096xf32>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x256x4096xf32>) -> tensor<1x256x4096xf32>
  %3 = tosa.matmul %2, %w2, %zero, %zero : (tensor<1x256x4096xf32>, tensor<1x4096x4096xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x4096xf32>
  %4 = tosa.clamp %3 {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x256x4096xf32>) -> tensor<1x256x4096xf32>
  %5 = tosa.matmul %4, %w3, %zero, %zero : (tensor<1x256x4096xf32>, tensor<1x4096x10xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x10xf32>
  %6 = tosa.clamp %5 {min_val = 0.0 : f32, max_val = 0x7F800000 : f32} : (tensor<1x256x10xf32>) -> tensor<1x256x10xf32>
  return %6 : tensor<1x256x10xf32>
}
