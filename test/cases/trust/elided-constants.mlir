// Weight and bias are swapped, and both are called `__elided__`.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unsupported
// CHECK: __elided__

//--- before.mlir
module {
  func.func @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %cst = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %cst_0 = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %0 = arith.mulf %arg0, %cst : tensor<4xf32>
    %1 = arith.addf %0, %cst_0 : tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}

//--- after.mlir
module {
  func.func @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %cst = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %cst_0 = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %0 = arith.mulf %arg0, %cst_0 : tensor<4xf32>
    %1 = arith.addf %0, %cst : tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}
