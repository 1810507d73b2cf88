// Two names for one piece of memory, and who may free it.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @slices_of_a_thread is different

// CHECK: @slice_of_another is unknown: AFTER reads a slice of a shared output

// CHECK: @stride_zero is different

// CHECK: @softmax is different

// CHECK: @halves_returned is different

// CHECK: @splat_returned is unknown: AFTER has two names

// CHECK: @halves_given is different

// The callee may call @h.
// CHECK: @scratch is unknown: AFTER shares @s

// BEFORE is defined: the callee writes nothing.
// CHECK: @noalias_read is different

// CHECK: @global_only_read is proved

// CHECK: @round_trip is different

// CHECK: @constant_freed is different

// CHECK: @freed_in_a_branch is different

// CHECK: @freed_in_a_loop is unknown: AFTER may end the life of a tensor twice

// CHECK: @view_freed is unknown: AFTER frees a view

//--- before.mlir
#map = affine_map<(d0) -> (d0 + 1)>
func.func @slices_of_a_thread(%arg0: tensor<8xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>) -> tensor<8xi32> {
  %0 = scf.forall (%arg3) = (0) to (8) step (4) shared_outs(%arg4 = %arg0) -> (tensor<8xi32>) {
    %1 = affine.apply #map(%arg3)
    %extracted_slice = tensor.extract_slice %arg1[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3] [1] [1] : tensor<1xi32> into tensor<8xi32>
      tensor.parallel_insert_slice %arg2 into %arg4[%1] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}

// -----

#map = affine_map<(d0) -> (-d0 + 3)>
func.func @slice_of_another(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %arg0) -> (tensor<4xi32>) {
    %1 = affine.apply #map(%arg1)
    %extracted_slice = tensor.extract_slice %arg0[%1] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @stride_zero(%arg0: memref<4xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %alloca = memref.alloca() : memref<i32>
  memref.store %c0_i32, %alloca[] : memref<i32>
  linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg0 : memref<4xi32>) outs(%alloca : memref<i32>) {
  ^bb0(%in: i32, %out: i32):
    %1 = arith.addi %in, %out : i32
    linalg.yield %1 : i32
  }
  %0 = memref.load %alloca[] : memref<i32>
  return %0 : i32
}

// -----

func.func @softmax(%arg0: memref<5xf32>) {
  %subview = memref.subview %arg0[0] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1]>>
  %subview_0 = memref.subview %arg0[1] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1], offset: 1>>
  %alloca = memref.alloca() : memref<4xf32>
  linalg.softmax dimension(0) ins(%subview : memref<4xf32, strided<[1]>>) outs(%alloca : memref<4xf32>)
  memref.copy %alloca, %subview_0 : memref<4xf32> to memref<4xf32, strided<[1], offset: 1>>
  return
}

// -----

func.func @halves_returned() -> (memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %alloc = memref.alloc() : memref<4xi32>
  linalg.fill ins(%c0_i32 : i32) outs(%alloc : memref<4xi32>)
  %subview = memref.subview %alloc[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %subview_0 = memref.subview %alloc[%c2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return %subview, %subview_0 : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>
}

// -----

func.func @splat_returned(%arg0: i32) -> memref<4xi32, strided<[?], offset: ?>> {
  %alloc = memref.alloc() : memref<4xi32>
  linalg.fill ins(%arg0 : i32) outs(%alloc : memref<4xi32>)
  %cast = memref.cast %alloc : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  return %cast : memref<4xi32, strided<[?], offset: ?>>
}

// -----

func.func private @e(memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>)
func.func @halves_given(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloca = memref.alloca() : memref<4xi32>
  %subview = memref.subview %alloca[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %subview_0 = memref.subview %alloca[%c2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  linalg.fill ins(%arg0 : i32) outs(%subview : memref<2xi32, strided<[1], offset: ?>>)
  call @e(%subview, %subview_0) : (memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  %0 = memref.load %subview_0[%c0] : memref<2xi32, strided<[1], offset: ?>>
  return %0 : i32
}

// -----

func.func private @e()
func.func @scratch(%arg0: i32) -> i32 {
  %alloca = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  call @e() : () -> ()
  %0 = memref.load %alloca[] : memref<i32>
  return %0 : i32
}
func.func @h(%arg0: i32) -> i32 {
  %alloca = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  %0 = memref.load %alloca[] : memref<i32>
  return %0 : i32
}

// -----

func.func private @g(%arg0: memref<i32> {llvm.noalias}, %arg1: memref<i32>) -> i32 {
  %0 = memref.load %arg0[] : memref<i32>
  %1 = memref.load %arg1[] : memref<i32>
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}
func.func @noalias_read(%arg0: i32, %arg1: i1) -> i32 {
  %alloca = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  %0 = scf.if %arg1 -> (i32) {
    %1 = func.call @g(%alloca, %alloca) : (memref<i32>, memref<i32>) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}

// -----

memref.global "private" @g : memref<i32> = dense<5>
func.func private @rd(%arg0: memref<i32>) -> i32 {
  %0 = memref.load %arg0[] : memref<i32>
  return %0 : i32
}
func.func @global_only_read() -> i32 {
  %0 = memref.get_global @g : memref<i32>
  %1 = call @rd(%0) : (memref<i32>) -> i32
  return %1 : i32
}

// -----

func.func @round_trip(%arg0: memref<4xi32>, %arg1: i32) -> i32 {
  %0 = bufferization.to_tensor %arg0 : memref<4xi32> to tensor<4xi32>
  %1 = bufferization.to_buffer %0 : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  return %arg1 : i32
}

// -----

func.func @constant_freed(%arg0: index) -> i32 {
  %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = bufferization.to_buffer %cst : tensor<4xi32> to memref<4xi32>
  %1 = memref.load %0[%arg0] : memref<4xi32>
  return %1 : i32
}

// -----

func.func @freed_in_a_branch(%arg0: i32, %arg1: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = bufferization.alloc_tensor() : tensor<4xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  %extracted = tensor.extract %1[%c0] : tensor<4xi32>
  return %extracted : i32
}

// -----

func.func @freed_in_a_loop(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = bufferization.alloc_tensor() : tensor<4xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  %2 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %c0_i32) -> (i32) {
    %extracted = tensor.extract %1[%arg1] : tensor<4xi32>
    %3 = arith.addi %arg2, %extracted : i32
    scf.yield %3 : i32
  }
  bufferization.dealloc_tensor %1 : tensor<4xi32>
  return %2 : i32
}

// -----

func.func @view_freed(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<4xi32>
  memref.store %arg0, %alloc[%c0] : memref<4xi32>
  %0 = memref.realloc %alloc : memref<4xi32> to memref<8xi32>
  %1 = memref.load %0[%c0] : memref<8xi32>
  return %1 : i32
}

//--- after.mlir
#map = affine_map<(d0) -> (d0 + 1)>
func.func @slices_of_a_thread(%arg0: tensor<8xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>) -> tensor<8xi32> {
  %0 = scf.forall (%arg3) = (0) to (8) step (4) shared_outs(%arg4 = %arg0) -> (tensor<8xi32>) {
    %1 = affine.apply #map(%arg3)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg4[%arg3] [2] [1] : tensor<2xi32> into tensor<8xi32>
      tensor.parallel_insert_slice %arg2 into %arg4[%1] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}

// -----

#map = affine_map<(d0) -> (-d0 + 3)>
func.func @slice_of_another(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %arg0) -> (tensor<4xi32>) {
    %1 = affine.apply #map(%arg1)
    %extracted_slice = tensor.extract_slice %arg2[%1] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg2[%arg1] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// -----

#map = affine_map<(d0) -> (d0)>
func.func @stride_zero(%arg0: memref<4xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %alloca = memref.alloca() : memref<i32>
  memref.store %c0_i32, %alloca[] : memref<i32>
  %reinterpret_cast = memref.reinterpret_cast %alloca to offset: [0], sizes: [4], strides: [0] : memref<i32> to memref<4xi32, strided<[0]>>
  linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xi32>) outs(%reinterpret_cast : memref<4xi32, strided<[0]>>) {
  ^bb0(%in: i32, %out: i32):
    %1 = arith.addi %in, %out : i32
    linalg.yield %1 : i32
  }
  %0 = memref.load %alloca[] : memref<i32>
  return %0 : i32
}

// -----

func.func @softmax(%arg0: memref<5xf32>) {
  %subview = memref.subview %arg0[0] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1]>>
  %subview_0 = memref.subview %arg0[1] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1], offset: 1>>
  linalg.softmax dimension(0) ins(%subview : memref<4xf32, strided<[1]>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: 1>>)
  return
}

// -----

func.func @halves_returned() -> (memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %alloc = memref.alloc() : memref<4xi32>
  linalg.fill ins(%c0_i32 : i32) outs(%alloc : memref<4xi32>)
  %subview = memref.subview %alloc[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %subview_0 = memref.subview %alloc[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return %subview, %subview_0 : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>
}

// -----

func.func @splat_returned(%arg0: i32) -> memref<4xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg0, %alloc[] : memref<i32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [%c0], sizes: [4], strides: [%c0] : memref<i32> to memref<4xi32, strided<[?], offset: ?>>
  return %reinterpret_cast : memref<4xi32, strided<[?], offset: ?>>
}

// -----

func.func private @e(memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>)
func.func @halves_given(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<4xi32>
  %subview = memref.subview %alloca[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %subview_0 = memref.subview %alloca[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  linalg.fill ins(%arg0 : i32) outs(%subview : memref<2xi32, strided<[1], offset: ?>>)
  call @e(%subview, %subview_0) : (memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  %0 = memref.load %subview_0[%c0] : memref<2xi32, strided<[1], offset: ?>>
  return %0 : i32
}

// -----

memref.global "private" @s : memref<i32> = uninitialized
func.func private @e()
func.func @scratch(%arg0: i32) -> i32 {
  %0 = memref.get_global @s : memref<i32>
  memref.store %arg0, %0[] : memref<i32>
  call @e() : () -> ()
  %1 = memref.load %0[] : memref<i32>
  return %1 : i32
}
func.func @h(%arg0: i32) -> i32 {
  %0 = memref.get_global @s : memref<i32>
  memref.store %arg0, %0[] : memref<i32>
  %1 = memref.load %0[] : memref<i32>
  return %1 : i32
}

// -----

func.func private @g(%arg0: memref<i32> {llvm.noalias}, %arg1: memref<i32>) -> i32 {
  %0 = memref.load %arg0[] : memref<i32>
  %1 = memref.load %arg1[] : memref<i32>
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}
func.func @noalias_read(%arg0: i32, %arg1: i1) -> i32 {
  %alloca = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  %0 = scf.if %arg1 -> (i32) {
    %c7_i32 = arith.constant 7 : i32
    scf.yield %c7_i32 : i32
  } else {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}

// -----

memref.global "private" @g : memref<i32> = dense<5>
func.func @global_only_read() -> i32 {
  %c5_i32 = arith.constant 5 : i32
  return %c5_i32 : i32
}

// -----

func.func @round_trip(%arg0: memref<4xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_tensor %arg0 : memref<4xi32> to tensor<4xi32>
  %1 = bufferization.to_buffer %0 : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  memref.store %arg1, %1[%c0] : memref<4xi32, strided<[?], offset: ?>>
  return %arg1 : i32
}

// -----

func.func @constant_freed(%arg0: index) -> i32 {
  %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = bufferization.to_buffer %cst : tensor<4xi32> to memref<4xi32>
  %1 = memref.load %0[%arg0] : memref<4xi32>
  memref.dealloc %0 : memref<4xi32>
  return %1 : i32
}

// -----

func.func @freed_in_a_branch(%arg0: i32, %arg1: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = bufferization.alloc_tensor() : tensor<4xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  scf.if %arg1 {
    bufferization.dealloc_tensor %1 : tensor<4xi32>
  }
  %extracted = tensor.extract %1[%c0] : tensor<4xi32>
  return %extracted : i32
}

// -----

func.func @freed_in_a_loop(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = bufferization.alloc_tensor() : tensor<4xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  %2 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %c0_i32) -> (i32) {
    %extracted = tensor.extract %1[%arg1] : tensor<4xi32>
    %3 = arith.addi %arg2, %extracted : i32
    bufferization.dealloc_tensor %1 : tensor<4xi32>
    scf.yield %3 : i32
  }
  return %2 : i32
}

// -----

func.func @view_freed(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<64xi8>
  %c16 = arith.constant 16 : index
  %view = memref.view %alloc[%c16][] : memref<64xi8> to memref<4xi32>
  memref.store %arg0, %view[%c0] : memref<4xi32>
  %0 = memref.realloc %view : memref<4xi32> to memref<8xi32>
  %1 = memref.load %0[%c0] : memref<8xi32>
  return %1 : i32
}
