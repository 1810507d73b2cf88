// RUN: isomer run %s --function=scale --input='dense<[1.5, 0x7F800000, -0.0]> : tensor<3xf32>' --input=2.0 | FileCheck %s
// CHECK: dense<[3.0, 0x7F800000, -0.0]> : tensor<3xf32>    // 3.0, inf, -0.0
// CHECK-NEXT: 3 : index
// RUN: isomer run %s --function=scale --input='sparse<[[70]], [2.0]> : tensor<100xf32>' --input='0.5 : f32' | FileCheck %s --check-prefix=SPARSE
// SPARSE: sparse<{{\[}}[70]], [1.0]> : tensor<100xf32>
func.func @scale(%x: tensor<?xf32>, %factor: f32) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %all = tensor.splat %factor[%n] : tensor<?xf32>
  %y = arith.mulf %x, %all : tensor<?xf32>
  return %y, %n : tensor<?xf32>, index
}

// RUN: isomer run %s --function=divide --input=-7 --input=2 | FileCheck %s --check-prefix=QUOTIENT
// QUOTIENT: -3 : i8
// RUN: isomer run %s --function=divide --input='#ub.poison' --input=2 | FileCheck %s --check-prefix=POISON
// POISON: #ub.poison
// RUN: exits 3 isomer run %s --function=divide --input=1 --input=0 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: undefined on this input: the divisor is zero in arith.divsi at {{.*}}run.mlir:[[@LINE+2]]:8
func.func @divide(%x: i8, %y: i8) -> i8 {
  %q = arith.divsi %x, %y : i8
  return %q : i8
}

// RUN: exits 2 isomer run %s --input=1 --input=1 2>&1 | FileCheck %s --check-prefix=SEVERAL
// SEVERAL: --function
// RUN: exits 2 isomer run %s --function=divide --input=1 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: it takes 2 --input values, not 1
// RUN: exits 2 isomer run %s --function=divide --input=1 --input='1 : i16' 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: the input for %y is wrong: it is no value of type i8
// RUN: exits 2 isomer run %s --function=divide --input=1 --input='dense<'
