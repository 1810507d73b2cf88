// MLIR 22 removes this clamp, although it has to turn a NaN into -inf.
func.func @clamp(%x: tensor<3xf32>) -> tensor<3xf32> {
  %y = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE}
      : (tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
