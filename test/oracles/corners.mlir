// Wrong pairs that look right unless a rule heeds all of its documentation.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// A partial sum may overflow in another order.
// CHECK: @parallel_nsw is unknown: AFTER depends on the order

// CHECK: @row_out_of_bounds is different

// CHECK: @same_value is proved

// Uninitialised values do not cancel, and are not 0.
// CHECK: @unset_difference is different

// CHECK: @unset_conditions is different

// CHECK: @unset_extent is different

// CHECK: @half_a_float is different

// No input of the usual size takes a trip.
// CHECK: @long_tiles is different

//--- before.mlir
func.func @parallel_nsw(%arg0: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %c0_i32) -> (i32) {
    %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
    %1 = arith.addi %arg2, %extracted overflow<nsw> : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// -----

func.func @row_out_of_bounds(%arg0: memref<?x?xi32>, %arg1: index, %arg2: index) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %dim = memref.dim %arg0, %c1 : memref<?x?xi32>
  %0 = arith.cmpi slt, %arg2, %dim : index
  %1 = scf.if %0 -> (vector<4xi32>) {
    %2 = vector.transfer_read %arg0[%arg1, %arg2], %c0_i32 : memref<?x?xi32>, vector<4xi32>
    scf.yield %2 : vector<4xi32>
  } else {
    %cst_0 = arith.constant dense<0> : vector<4xi32>
    scf.yield %cst_0 : vector<4xi32>
  }
  return %1 : vector<4xi32>
}

// -----

func.func @same_value(%arg0: tensor<2xi32>, %arg1: tensor<4xi32>, %arg2: i32) -> tensor<2xi32> {
  %0 = linalg.fill ins(%arg2 : i32) outs(%arg0 : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @unset_difference(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<2xindex>
  %0 = memref.load %alloca[%c0] : memref<2xindex>
  %1 = memref.load %alloca[%c1] : memref<2xindex>
  return %arg0 : index
}

// -----

func.func @unset_conditions(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<2xi1>
  %true = arith.constant true
  memref.store %true, %alloca[%c0] : memref<2xi1>
  memref.store %true, %alloca[%c1] : memref<2xi1>
  %0 = memref.load %alloca[%c0] : memref<2xi1>
  %1 = memref.load %alloca[%c1] : memref<2xi1>
  %2 = arith.select %1, %arg0, %arg1 : i32
  %3 = arith.select %0, %2, %arg0 : i32
  return %3 : i32
}

// -----

func.func @unset_extent() -> memref<?xi32> {
  %alloca = memref.alloca() : memref<i8>
  %c0_i8 = arith.constant 0 : i8
  memref.store %c0_i8, %alloca[] : memref<i8>
  %0 = memref.load %alloca[] : memref<i8>
  %1 = arith.index_castui %0 : i8 to index
  %alloc = memref.alloc(%1) : memref<?xi32>
  return %alloc : memref<?xi32>
}

// -----

func.func @half_a_float(%arg0: i16, %arg1: i16, %arg2: i1, %arg3: vector<1xf32>) -> i16 {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<2xi16>
  memref.store %arg0, %alloca[%c0] : memref<2xi16>
  %0 = vector.load %alloca[%c0] : memref<2xi16>, vector<2xi16>
  %1 = vector.bitcast %0 : vector<2xi16> to vector<1xf32>
  %2 = arith.select %arg2, %1, %arg3 : vector<1xf32>
  %3 = vector.bitcast %2 : vector<1xf32> to vector<2xi16>
  %4 = vector.extract %3[0] : i16 from vector<2xi16>
  return %4 : i16
}

// -----

func.func @long_tiles(%arg0: memref<?xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi32>
  %c1024 = arith.constant 1024 : index
  %c3_i32 = arith.constant 3 : i32
  scf.for %arg1 = %c1024 to %dim step %c1024 {
    scf.for %arg2 = %c0 to %c1024 step %c1 {
      %0 = arith.subi %arg1, %arg2 : index
      %1 = arith.subi %0, %c1 : index
      %2 = memref.load %arg0[%0] : memref<?xi32>
      %3 = arith.muli %2, %c3_i32 : i32
      memref.store %3, %arg0[%1] : memref<?xi32>
    }
  }
  return
}

//--- after.mlir
func.func @parallel_nsw(%arg0: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.parallel (%arg1) = (%c0) to (%c4) step (%c1) init (%c0_i32) -> i32 {
    %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
    scf.reduce(%extracted : i32) {
    ^bb0(%arg2: i32, %arg3: i32):
      %1 = arith.addi %arg2, %arg3 overflow<nsw> : i32
      scf.reduce.return %1 : i32
    }
  }
  return %0 : i32
}

// -----

func.func @row_out_of_bounds(%arg0: memref<?x?xi32>, %arg1: index, %arg2: index) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %dim = memref.dim %arg0, %c1 : memref<?x?xi32>
  %0 = arith.cmpi slt, %arg2, %dim : index
  %1 = vector.transfer_read %arg0[%arg1, %arg2], %c0_i32 : memref<?x?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 floordiv 2)>
func.func @same_value(%arg0: tensor<2xi32>, %arg1: tensor<4xi32>, %arg2: i32) -> tensor<2xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg1 : tensor<4xi32>) outs(%arg0 : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg2 : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

#map = affine_map<(d0, d1, d2) -> (d0 + d2 - d1)>
func.func @unset_difference(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<2xindex>
  %0 = memref.load %alloca[%c0] : memref<2xindex>
  %1 = memref.load %alloca[%c1] : memref<2xindex>
  %2 = affine.apply #map(%0, %1, %arg0)
  return %2 : index
}

// -----

func.func @unset_conditions(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<2xi1>
  %0 = memref.load %alloca[%c0] : memref<2xi1>
  %1 = memref.load %alloca[%c1] : memref<2xi1>
  %2 = arith.select %1, %arg0, %arg1 : i32
  %3 = arith.select %0, %2, %arg0 : i32
  return %3 : i32
}

// -----

func.func @unset_extent() -> memref<?xi32> {
  %alloca = memref.alloca() : memref<i8>
  %0 = memref.load %alloca[] : memref<i8>
  %1 = arith.index_castui %0 : i8 to index
  %alloc = memref.alloc(%1) : memref<?xi32>
  return %alloc : memref<?xi32>
}

// -----

func.func @half_a_float(%arg0: i16, %arg1: i16, %arg2: i1, %arg3: vector<1xf32>) -> i16 {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<2xi16>
  memref.store %arg1, %alloca[%c0] : memref<2xi16>
  %0 = vector.load %alloca[%c0] : memref<2xi16>, vector<2xi16>
  %1 = vector.bitcast %0 : vector<2xi16> to vector<1xf32>
  %2 = arith.select %arg2, %1, %arg3 : vector<1xf32>
  %3 = vector.bitcast %2 : vector<1xf32> to vector<2xi16>
  %4 = vector.extract %3[0] : i16 from vector<2xi16>
  return %4 : i16
}

// -----

func.func @long_tiles(%arg0: memref<?xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi32>
  %c1024 = arith.constant 1024 : index
  %c4_i32 = arith.constant 4 : i32
  scf.for %arg1 = %c1024 to %dim step %c1024 {
    scf.for %arg2 = %c0 to %c1024 step %c1 {
      %0 = arith.subi %arg1, %arg2 : index
      %1 = arith.subi %0, %c1 : index
      %2 = memref.load %arg0[%0] : memref<?xi32>
      %3 = arith.muli %2, %c4_i32 : i32
      memref.store %3, %arg0[%1] : memref<?xi32>
    }
  }
  return
}
