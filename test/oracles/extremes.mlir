// MLIR starts an argmax from the lowest finite float. That shows only if no
// element is greater, which no random input of this size has.
// RUN: exits 1 isomer verify %s --passes='func.func(tosa-to-linalg)' --timeout=5

func.func @argmax(%x: tensor<40xf32>) -> tensor<i32> {
  %y = tosa.argmax %x {axis = 0 : i32} : (tensor<40xf32>) -> tensor<i32>
  return %y : tensor<i32>
}
