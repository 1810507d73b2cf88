// Static trip counts, ragged edge tiles, the same order of summation.
// AFTER is from tiling by 16, 8, 4.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func @f(%a: tensor<61x47xf32>, %b: tensor<47x53xf32>, %c: tensor<61x53xf32>) -> tensor<61x53xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<61x47xf32>, tensor<47x53xf32>) outs(%c : tensor<61x53xf32>) -> tensor<61x53xf32>
  return %r : tensor<61x53xf32>
}

//--- after.mlir
#map = affine_map<(d0) -> (-d0 + 61, 16)>
#map1 = affine_map<(d0) -> (-d0 + 53, 8)>
#map2 = affine_map<(d0) -> (-d0 + 47, 4)>
module {
  func.func @f(%arg0: tensor<61x47xf32>, %arg1: tensor<47x53xf32>, %arg2: tensor<61x53xf32>) -> tensor<61x53xf32> {
    %c0 = arith.constant 0 : index
    %c61 = arith.constant 61 : index
    %c53 = arith.constant 53 : index
    %c47 = arith.constant 47 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c4 = arith.constant 4 : index
    %0 = scf.for %arg3 = %c0 to %c61 step %c16 iter_args(%arg4 = %arg2) -> (tensor<61x53xf32>) {
      %1 = scf.for %arg5 = %c0 to %c53 step %c8 iter_args(%arg6 = %arg4) -> (tensor<61x53xf32>) {
        %2 = scf.for %arg7 = %c0 to %c47 step %c4 iter_args(%arg8 = %arg6) -> (tensor<61x53xf32>) {
          %3 = affine.min #map(%arg3)
          %4 = affine.min #map1(%arg5)
          %5 = affine.min #map2(%arg7)
          %extracted_slice = tensor.extract_slice %arg0[%arg3, %arg7] [%3, %5] [1, 1] : tensor<61x47xf32> to tensor<?x?xf32>
          %extracted_slice_0 = tensor.extract_slice %arg1[%arg7, %arg5] [%5, %4] [1, 1] : tensor<47x53xf32> to tensor<?x?xf32>
          %extracted_slice_1 = tensor.extract_slice %arg8[%arg3, %arg5] [%3, %4] [1, 1] : tensor<61x53xf32> to tensor<?x?xf32>
          %6 = linalg.matmul ins(%extracted_slice, %extracted_slice_0 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%extracted_slice_1 : tensor<?x?xf32>) -> tensor<?x?xf32>
          %inserted_slice = tensor.insert_slice %6 into %arg8[%arg3, %arg5] [%3, %4] [1, 1] : tensor<?x?xf32> into tensor<61x53xf32>
          scf.yield %inserted_slice : tensor<61x53xf32>
        }
        scf.yield %2 : tensor<61x53xf32>
      }
      scf.yield %1 : tensor<61x53xf32>
    }
    return %0 : tensor<61x53xf32>
  }
}
