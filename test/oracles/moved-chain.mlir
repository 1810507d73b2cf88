// A sum may be reassociated although a part of it passes through a tensor.
// RUN: sed 's/return %%r/return %%z/' %s > %t
// RUN: isomer check %s %t --fp=relaxed --assume-finite | grep '1 tested'
// RUN: exits 1 isomer check %s %t --assume-finite
func.func @f(%z: f32, %w: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %k = arith.subf %z, %w : f32
  %t = tensor.from_elements %k, %w : tensor<2xf32>
  %e = tensor.extract %t[%c0] : tensor<2xf32>
  %r = arith.addf %e, %w : f32
  return %r : f32
}
