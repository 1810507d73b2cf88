// Wrong pairs whose sides compute the same terms, and differ in what a pointer or a
// buffer stands for.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --alias=false | FileCheck %s

// CHECK: @poison_freed is different
// CHECK: @aligned_elsewhere is unknown
// CHECK: @initial_value is different
// CHECK: @cloned is different
// CHECK: @stale_tensor is unknown

//--- before.mlir
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.mlir.global internal @g(5 : i32) : i32

llvm.func @poison_freed(%x: i32) -> i32 {
  %size = llvm.mlir.constant(16 : i64) : i64
  %m = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %far = llvm.getelementptr %m[100] : (!llvm.ptr) -> !llvm.ptr, i8
  %back = llvm.getelementptr %far[-100] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%back) : (!llvm.ptr) -> ()
  llvm.return %x : i32
}
llvm.func @aligned_elsewhere(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 {
  %v = llvm.load %p {alignment = 64 : i64} : !llvm.ptr -> i32
  llvm.store %v, %q {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.return %v : i32
}
llvm.func @initial_value() -> i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
func.func @cloned(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %t = memref.alloc(%n) : memref<?xi32>
  memref.copy %a, %t : memref<?xi32> to memref<?xi32>
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %s = arith.addi %x, %y : i32
    affine.store %s, %a[%i] : memref<?xi32>
  }
  %r = memref.load %t[%c1] : memref<?xi32>
  return %r : i32
}
func.func @stale_tensor(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  %r = tensor.extract %t[%c1] : tensor<?xi32>
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %s = arith.addi %x, %y : i32
    affine.store %s, %a[%i] : memref<?xi32>
  }
  return %r : i32
}

//--- after.mlir
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.mlir.global internal @g(6 : i32) : i32

llvm.func @poison_freed(%x: i32) -> i32 {
  %size = llvm.mlir.constant(16 : i64) : i64
  %m = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %far = llvm.getelementptr inbounds %m[100] : (!llvm.ptr) -> !llvm.ptr, i8
  %back = llvm.getelementptr %far[-100] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%back) : (!llvm.ptr) -> ()
  llvm.return %x : i32
}
llvm.func @aligned_elsewhere(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 {
  %v = llvm.load %p {alignment = 64 : i64} : !llvm.ptr -> i32
  llvm.store %v, %q {alignment = 64 : i64} : i32, !llvm.ptr
  llvm.return %v : i32
}
llvm.func @initial_value() -> i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
// A clone may share the memory of its source, so that may not be written.
func.func @cloned(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %t = bufferization.clone %a : memref<?xi32> to memref<?xi32>
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %s = arith.addi %x, %y : i32
    affine.store %s, %a[%i] : memref<?xi32>
  }
  %r = memref.load %t[%c1] : memref<?xi32>
  return %r : i32
}
func.func @stale_tensor(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  affine.for %i = 1 to %n {
    %x = affine.load %a[%i - 1] : memref<?xi32>
    %y = affine.load %a[%i] : memref<?xi32>
    %s = arith.addi %x, %y : i32
    affine.store %s, %a[%i] : memref<?xi32>
  }
  %r = tensor.extract %t[%c1] : tensor<?xi32>
  return %r : i32
}
