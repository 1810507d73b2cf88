// A quantized element is the integer that stores it.
!q = !quant.uniform<u8:f32, 0.5:3>

// RUN: isomer run %s --function=clamps --input='dense<[5, 250]> : tensor<2xui8>' | grep -F 'dense<[10, 200]> : tensor<2xui8>'
// RUN: isomer verify %s --passes=--canonicalize --require=proved | grep '1 proved'
// RUN: sed 's/0.5:3/0.25:3/' %s | exits 1 isomer check %s - | grep 'the signature changed'
func.func @clamps(%x: tensor<2x!q>) -> tensor<2x!q> {
  %a = tosa.clamp %x {min_val = 10 : ui8, max_val = 240 : ui8} : (tensor<2x!q>) -> tensor<2x!q>
  %b = tosa.clamp %a {min_val = 0 : ui8, max_val = 200 : ui8} : (tensor<2x!q>) -> tensor<2x!q>
  return %b : tensor<2x!q>
}
