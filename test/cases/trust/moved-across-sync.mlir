// A load of the destination moves above `dma_wait`.
//
// RUN: split-file %s %t
// RUN: exits 3 isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is unsupported
// CHECK: memref.dma_start

//--- before.mlir
func.func @f(%src: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %src[%c0], %fast[%c0], %c8, %tag[%c0] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c8 : memref<1xi32>
  %v = memref.load %fast[%c0] : memref<8xf32, 1>
  return %v : f32
}

//--- after.mlir
func.func @f(%src: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %src[%c0], %fast[%c0], %c8, %tag[%c0] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  %v = memref.load %fast[%c0] : memref<8xf32, 1>
  memref.dma_wait %tag[%c0], %c8 : memref<1xi32>
  return %v : f32
}
