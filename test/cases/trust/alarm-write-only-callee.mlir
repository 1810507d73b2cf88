// The callee only writes its operand, so the copy is rightly left out.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
func.func private @init(tensor<4xf32> {bufferization.access = "write"}) 
func.func @f(%t: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  call @init(%t) : (tensor<4xf32>) -> ()
  %v = tensor.extract %t[%c0] : tensor<4xf32>
  return %v : f32
}

//--- after.mlir
module {
  func.func private @init(memref<4xf32> {bufferization.access = "write"})
  func.func @f(%arg0: memref<4xf32>) -> f32 {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
    call @init(%alloc) : (memref<4xf32>) -> ()
    %0 = memref.load %arg0[%c0] : memref<4xf32>
    return %0 : f32
  }
}
