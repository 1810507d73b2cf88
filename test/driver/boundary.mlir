// Tensors that become memrefs across a function's boundary.

// RUN: split-file %s %t
// DEFINE: %{bufferize} = --one-shot-bufferize=bufferize-function-boundaries
// RUN: isomer verify %t/real.mlir --passes='%{bufferize}' --require=proved
// RUN: isomer verify %t/real.mlir --passes='%{bufferize} --canonicalize --drop-equivalent-buffer-results' --require=proved
// RUN: isomer verify %t/real.mlir --passes='%{bufferize} --buffer-deallocation-pipeline' --require=proved
// RUN: isomer verify %t/real.mlir --function=fresh --require=proved --passes='--one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --buffer-results-to-out-params=modify-public-functions'
// RUN: isomer verify %t/real.mlir --function=unusedView --passes=--canonicalize | FileCheck %s --check-prefix=UNUSED
// UNUSED: @unusedView is proved

// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @writable is proved
// CHECK: @readOnly is different
// CHECK-NEXT: memory differs: %t at [0]
// CHECK: @dropped is proved
// CHECK: @lost is different
// CHECK-NEXT: a value differs: result 0
// CHECK: @elsewhere is different

//--- real.mlir
func.func private @inPlace(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %a = tensor.insert %x into %t[%i] : tensor<?xf32>
  %b = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}
func.func @fresh(%a: tensor<4x8xf32> {bufferization.writable = false}) -> tensor<4x8xf32> {
  %r = linalg.exp ins(%a : tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
func.func @unusedView(%m: memref<i8>, %x: i8) {
  %unused = memref.alloca() : memref<i8>
  %y = arith.addi %x, %x : i8
  %z = arith.subi %y, %x : i8
  memref.store %z, %m[] : memref<i8>
  return
}

//--- before.mlir
func.func @writable(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @readOnly(%t: tensor<2xi32> {bufferization.writable = false}, %x: i32) -> tensor<2xi32> {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @dropped(%t: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, i32) {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r, %x : tensor<2xi32>, i32
}
func.func @lost(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @elsewhere(%t: tensor<2xi32>, %u: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- after.mlir
func.func @writable(%t: memref<2xi32>, %x: i32) -> memref<2xi32> {
  linalg.fill ins(%x : i32) outs(%t : memref<2xi32>)
  return %t : memref<2xi32>
}
func.func @readOnly(%t: memref<2xi32>, %x: i32) -> memref<2xi32> {
  linalg.fill ins(%x : i32) outs(%t : memref<2xi32>)
  return %t : memref<2xi32>
}
func.func @dropped(%t: memref<2xi32>, %x: i32) -> i32 {
  linalg.fill ins(%x : i32) outs(%t : memref<2xi32>)
  return %x : i32
}
func.func @lost(%t: memref<2xi32>, %x: i32) {
  %copy = memref.alloc() : memref<2xi32>
  linalg.fill ins(%x : i32) outs(%copy : memref<2xi32>)
  return
}
func.func @elsewhere(%t: memref<2xi32>, %u: memref<2xi32>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%u : memref<2xi32>)
  return
}
