// Two transposes become one.
// AFTER is from --convert-vector-to-arm-sme.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m0: memref<?x?xf32>, %m1: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %a = vector.transfer_read %m0[%c0,%c0], %pad {in_bounds=[true,true], permutation_map = affine_map<(a,b)->(b,a)>} : memref<?x?xf32>, vector<[4]x[4]xf32>
  %t = vector.transpose %a, [1,0] : vector<[4]x[4]xf32> to vector<[4]x[4]xf32>
  vector.store %t, %m1[%c0,%c0] : memref<?x?xf32>, vector<[4]x[4]xf32>
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) {
    %c0 = arith.constant 0 : index
    %0 = arm_sme.tile_load %arg0[%c0, %c0] layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
    arm_sme.tile_store %0, %arg1[%c0, %c0] : memref<?x?xf32>, vector<[4]x[4]xf32>
    return
  }
}
