// An ordinary test of the pass, with no word of isomer.
// RUN: dsp-opt %s --lower-dsp --split-input-file | FileCheck %s

// CHECK-LABEL: @average
// CHECK-NOT: dsp.
func.func @average(%a: i16, %b: i16) -> i16 {
  %mean = dsp.average %a, %b : i16
  return %mean : i16
}

// -----

// CHECK-LABEL: @reverse
// CHECK: tensor.generate
func.func @reverse(%signal: tensor<?xf32>) -> tensor<?xf32> {
  %backwards = dsp.reverse %signal : tensor<?xf32>
  return %backwards : tensor<?xf32>
}
