// The row bound of a write that is not in bounds is dropped.
// AFTER is from --arm-sme-vector-legalization.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m0: memref<?x?xf32>, %m1: memref<?x?xf32>, %pp: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %q2 = memref.load %pp[%c0, %c2] : memref<?x?xi64>
  %p2 = arith.index_cast %q2 : i64 to index
  %q3 = memref.load %pp[%c0, %c3] : memref<?x?xi64>
  %p3 = arith.index_cast %q3 : i64 to index
  %pad = arith.constant 0.0 : f32
  %t = vector.transfer_read %m0[%c0,%c0], %pad {in_bounds=[true,true]} : memref<?x?xf32>, vector<[8]x[8]xf32>
  vector.transfer_write %t, %m1[%p2,%p3] {in_bounds = [false, false]} : vector<[8]x[8]xf32>, memref<?x?xf32>
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xi64>) {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %0 = memref.load %arg2[%c0, %c2] : memref<?x?xi64>
    %1 = arith.index_cast %0 : i64 to index
    %2 = memref.load %arg2[%c0, %c3] : memref<?x?xi64>
    %3 = arith.index_cast %2 : i64 to index
    %vscale = vector.vscale
    %c0_0 = arith.constant 0 : index
    %c0_vscale = arith.muli %c0_0, %vscale : index
    %4 = arith.addi %c0, %c0_vscale : index
    %c0_1 = arith.constant 0 : index
    %c0_vscale_2 = arith.muli %c0_1, %vscale : index
    %5 = arith.addi %c0, %c0_vscale_2 : index
    %6 = vector.transfer_read %arg0[%4, %5], %cst {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x[4]xf32>
    %vscale_3 = vector.vscale
    %c0_4 = arith.constant 0 : index
    %c0_vscale_5 = arith.muli %c0_4, %vscale_3 : index
    %7 = arith.addi %c0, %c0_vscale_5 : index
    %c4 = arith.constant 4 : index
    %c4_vscale = arith.muli %c4, %vscale_3 : index
    %8 = arith.addi %c0, %c4_vscale : index
    %9 = vector.transfer_read %arg0[%7, %8], %cst {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x[4]xf32>
    %vscale_6 = vector.vscale
    %c4_7 = arith.constant 4 : index
    %c4_vscale_8 = arith.muli %c4_7, %vscale_6 : index
    %10 = arith.addi %c0, %c4_vscale_8 : index
    %c0_9 = arith.constant 0 : index
    %c0_vscale_10 = arith.muli %c0_9, %vscale_6 : index
    %11 = arith.addi %c0, %c0_vscale_10 : index
    %12 = vector.transfer_read %arg0[%10, %11], %cst {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x[4]xf32>
    %vscale_11 = vector.vscale
    %c4_12 = arith.constant 4 : index
    %c4_vscale_13 = arith.muli %c4_12, %vscale_11 : index
    %13 = arith.addi %c0, %c4_vscale_13 : index
    %c4_14 = arith.constant 4 : index
    %c4_vscale_15 = arith.muli %c4_14, %vscale_11 : index
    %14 = arith.addi %c0, %c4_vscale_15 : index
    %15 = vector.transfer_read %arg0[%13, %14], %cst {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x[4]xf32>
    %c0_16 = arith.constant 0 : index
    %vscale_17 = vector.vscale
    %c4_18 = arith.constant 4 : index
    %c4_vscale_19 = arith.muli %vscale_17, %c4_18 : index
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %c0_16 to %c4_vscale_19 step %c1 {
      %c0_20 = arith.constant 0 : index
      %c0_vscale_21 = arith.muli %vscale_17, %c0_20 : index
      %c0_22 = arith.constant 0 : index
      %c0_vscale_23 = arith.muli %vscale_17, %c0_22 : index
      %16 = arith.addi %c0_vscale_21, %arg3 : index
      %17 = arith.addi %16, %1 : index
      %18 = arith.addi %c0_vscale_23, %3 : index
      %19 = vector.extract %6[%arg3] : vector<[4]xf32> from vector<[4]x[4]xf32>
      vector.transfer_write %19, %arg1[%17, %18] : vector<[4]xf32>, memref<?x?xf32>
      %c0_24 = arith.constant 0 : index
      %c0_vscale_25 = arith.muli %vscale_17, %c0_24 : index
      %c4_26 = arith.constant 4 : index
      %c4_vscale_27 = arith.muli %vscale_17, %c4_26 : index
      %20 = arith.addi %c0_vscale_25, %arg3 : index
      %21 = arith.addi %20, %1 : index
      %22 = arith.addi %c4_vscale_27, %3 : index
      %23 = vector.extract %9[%arg3] : vector<[4]xf32> from vector<[4]x[4]xf32>
      vector.transfer_write %23, %arg1[%21, %22] : vector<[4]xf32>, memref<?x?xf32>
      %c4_28 = arith.constant 4 : index
      %c4_vscale_29 = arith.muli %vscale_17, %c4_28 : index
      %c0_30 = arith.constant 0 : index
      %c0_vscale_31 = arith.muli %vscale_17, %c0_30 : index
      %24 = arith.addi %c4_vscale_29, %arg3 : index
      %25 = arith.addi %24, %1 : index
      %26 = arith.addi %c0_vscale_31, %3 : index
      %27 = vector.extract %12[%arg3] : vector<[4]xf32> from vector<[4]x[4]xf32>
      vector.transfer_write %27, %arg1[%25, %26] : vector<[4]xf32>, memref<?x?xf32>
      %c4_32 = arith.constant 4 : index
      %c4_vscale_33 = arith.muli %vscale_17, %c4_32 : index
      %c4_34 = arith.constant 4 : index
      %c4_vscale_35 = arith.muli %vscale_17, %c4_34 : index
      %28 = arith.addi %c4_vscale_33, %arg3 : index
      %29 = arith.addi %28, %1 : index
      %30 = arith.addi %c4_vscale_35, %3 : index
      %31 = vector.extract %15[%arg3] : vector<[4]xf32> from vector<[4]x[4]xf32>
      vector.transfer_write %31, %arg1[%29, %30] : vector<[4]xf32>, memref<?x?xf32>
    }
    return
  }
}
