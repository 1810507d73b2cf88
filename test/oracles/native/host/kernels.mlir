// A library's kernel takes the place of the body, which is its contract.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer verify %t/contracts.mlir --exec=host --shared-libs=%kernels | FileCheck %t/contracts.mlir
// RUN: for name in scale forgets_offset stops_short overruns clobbers traps hangs; do \
// RUN:   sed "s/KERNEL/$name/" %t/offloaded.mlir | isomer check %t/scale.mlir - --exec=host --shared-libs=%kernels; \
// RUN:   echo "status $?"; \
// RUN: done | FileCheck %s --check-prefix=PLUGIN
//
// PLUGIN: @f is tested {{.*}} the libraries define @scale
// PLUGIN: status 0
// PLUGIN: a value differs: result 0 at [0]
// PLUGIN: a value differs: result 0 at [3]
// PLUGIN: its machine code writes past the end of a buffer
// PLUGIN: its machine code writes over %x
// PLUGIN: its machine code traps (Aborted)
// PLUGIN: %factor = 2 : i32
// PLUGIN: its machine code does not end
// PLUGIN: status 1
//
// RUN: exits 3 isomer check %t/scale.mlir %t/offloaded.mlir --exec=host | FileCheck %s --check-prefix=MISSING
// MISSING: unsupported: @KERNEL is in no library; name one with --shared-libs
// RUN: exits 3 isomer verify %t/scale.mlir --exec=host --shared-libs=%kernels | FileCheck %s --check-prefix=UNUSED
// UNUSED: unsupported: the libraries define no function of this file
// RUN: exits 3 isomer verify %t/offloaded.mlir --exec=host | FileCheck %s --check-prefix=CONTRACT
// CONTRACT: unsupported: BEFORE calls @KERNEL, which has no body
//
// RUN: exits 2 isomer verify %t/scale.mlir --exec=host --shared-libs=%t/none.so 2>&1 | FileCheck %s --check-prefix=NO-FILE
// NO-FILE: none.so': No such file
// RUN: exits 2 isomer verify %t/scale.mlir --exec=host --shared-libs=%s 2>&1 | FileCheck %s --check-prefix=NO-LIBRARY
// NO-LIBRARY: kernels.mlir': The file was not recognized
// RUN: exits 2 isomer verify %t/scale.mlir --exec=qemu --shared-libs=%kernels

//--- scale.mlir
func.func @f(%x: tensor<4xi32>, %factor: i32) -> tensor<4xi32> {
  %factors = tensor.splat %factor : tensor<4xi32>
  %r = arith.muli %x, %factors : tensor<4xi32>
  return %r : tensor<4xi32>
}

//--- offloaded.mlir
func.func private @KERNEL(tensor<4xi32>, i32) -> tensor<4xi32>
func.func @f(%x: tensor<4xi32>, %factor: i32) -> tensor<4xi32> {
  %r = call @KERNEL(%x, %factor) : (tensor<4xi32>, i32) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

//--- contracts.mlir
// CHECK: @complement is different
// CHECK: before = 0
// CHECK-NEXT: after = -1
func.func @complement(%x: i32) -> i32 {
  return %x : i32
}

// CHECK: @reverse is tested
func.func @reverse(%x: tensor<?xi32>) -> tensor<?xi32> {
  %r = tosa.reverse %x {axis = 0 : i32} : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// The kernel takes the stride for 1.
// CHECK: @clear is different
// CHECK-NEXT: memory differs
func.func @clear(%m: memref<?xi32, strided<[?], offset: ?>>) {
  %zero = arith.constant 0 : i32
  linalg.fill ins(%zero : i32) outs(%m : memref<?xi32, strided<[?], offset: ?>>)
  return
}

// Nothing in the IR hints at the size of its block.
// CHECK: @one_block is different
// CHECK-NEXT: memory differs: %m at [300]
func.func @one_block(%m: memref<?xi32>) {
  %zero = arith.constant 0 : i32
  linalg.fill ins(%zero : i32) outs(%m : memref<?xi32>)
  return
}
