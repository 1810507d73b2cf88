// What the outside counts on, besides values.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @hidden is unknown: AFTER drops the function from what callers can link to

// CHECK: @c_interface is unknown: AFTER drops the attribute llvm.emit_c_interface

// CHECK: @streaming is unknown: AFTER drops the attribute arm_locally_streaming

// CHECK: @narrow_index is unsupported: an index of other than 64 bits

// CHECK: @constant_given is unknown: AFTER gives read-only memory

// CHECK: @atomic_split is unknown: AFTER drops an atomic update

// CHECK: @memory_space is unknown: AFTER drops the memory space

// CHECK: @fresh_result is different

// A callee may return what it is given, or what it has returned before.
// CHECK: @operand_returned is different

// CHECK: @local_returned is different

// CHECK: @returned_twice is different

// MLIR's rules for ownership allow this.
// CHECK: @operand_freed is proved

//--- before.mlir
func.func @hidden(%arg0: i32) -> i32 {
  return %arg0 : i32
}

// -----

func.func @c_interface(%arg0: i32) -> i32 attributes {llvm.emit_c_interface} {
  return %arg0 : i32
}

// -----

func.func @streaming() -> index attributes {arm_locally_streaming} {
  %vscale = vector.vscale
  return %vscale : index
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32>} {
  func.func @narrow_index(%arg0: index) -> index {
    %0 = arith.muli %arg0, %arg0 : index
    return %0 : index
  }
}

// -----

memref.global "private" constant @k : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @e(memref<4xi32>)
func.func @constant_given() {
  %0 = memref.get_global @k : memref<4xi32>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %0, %alloc : memref<4xi32> to memref<4xi32>
  call @e(%alloc) : (memref<4xi32>) -> ()
  memref.dealloc %alloc : memref<4xi32>
  return
}

// -----

func.func @atomic_split(%arg0: memref<i32>, %arg1: i32) {
  %0 = memref.atomic_rmw addi %arg1, %arg0[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @memory_space(%arg0: i32) -> i32 {
  %alloc = memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
  memref.store %arg0, %alloc[] : memref<i32, #gpu.address_space<workgroup>>
  gpu.barrier
  %0 = memref.load %alloc[] : memref<i32, #gpu.address_space<workgroup>>
  return %0 : i32
}

// -----

func.func @fresh_result(%arg0: memref<4xi32>) -> memref<4xi32> {
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %arg0, %alloc : memref<4xi32> to memref<4xi32>
  %0 = memref.realloc %alloc : memref<4xi32> to memref<4xi32>
  return %0 : memref<4xi32>
}

// -----

func.func private @e(memref<4xi32>) -> memref<4xi32>
func.func @operand_returned(%arg0: memref<4xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = call @e(%arg0) : (memref<4xi32>) -> memref<4xi32>
  memref.store %arg1, %arg0[%c0] : memref<4xi32>
  %1 = memref.load %0[%c0] : memref<4xi32>
  return %1 : i32
}

// -----

func.func private @e(memref<?xi32>) -> memref<?xi32>
func.func @local_returned(%arg0: i32, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc(%arg1) : memref<?xi32>
  %0 = call @e(%alloc) : (memref<?xi32>) -> memref<?xi32>
  memref.store %c1_i32, %0[%c0] : memref<?xi32>
  memref.store %arg0, %alloc[%c0] : memref<?xi32>
  %1 = memref.load %0[%c0] : memref<?xi32>
  return %1 : i32
}

// -----

func.func private @get() -> memref<4xi32>
func.func @returned_twice(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = call @get() : () -> memref<4xi32>
  %1 = call @get() : () -> memref<4xi32>
  memref.store %arg0, %0[%c0] : memref<4xi32>
  %2 = memref.load %1[%c0] : memref<4xi32>
  return %2 : i32
}

// -----

func.func private @e(memref<4xi32>) -> memref<4xi32>
func.func @operand_freed(%arg0: i32) -> memref<4xi32> {
  %alloc = memref.alloc() : memref<4xi32>
  linalg.fill ins(%arg0 : i32) outs(%alloc : memref<4xi32>)
  %0 = call @e(%alloc) : (memref<4xi32>) -> memref<4xi32>
  return %0 : memref<4xi32>
}

//--- after.mlir
func.func private @hidden(%arg0: i32) -> i32 {
  return %arg0 : i32
}

// -----

func.func @c_interface(%arg0: i32) -> i32 {
  return %arg0 : i32
}

// -----

func.func @streaming() -> index {
  %vscale = vector.vscale
  return %vscale : index
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @narrow_index(%arg0: index) -> index {
    %0 = arith.muli %arg0, %arg0 : index
    return %0 : index
  }
}

// -----

memref.global "private" constant @k : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @e(memref<4xi32>)
func.func @constant_given() {
  %0 = memref.get_global @k : memref<4xi32>
  call @e(%0) : (memref<4xi32>) -> ()
  return
}

// -----

func.func @atomic_split(%arg0: memref<i32>, %arg1: i32) {
  %0 = memref.load %arg0[] : memref<i32>
  %1 = arith.addi %0, %arg1 : i32
  %2 = memref.atomic_rmw assign %1, %arg0[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @memory_space(%arg0: i32) -> i32 {
  %alloca = memref.alloca() : memref<i32, #gpu.address_space<private>>
  memref.store %arg0, %alloca[] : memref<i32, #gpu.address_space<private>>
  gpu.barrier
  %0 = memref.load %alloca[] : memref<i32, #gpu.address_space<private>>
  return %0 : i32
}

// -----

func.func @fresh_result(%arg0: memref<4xi32>) -> memref<4xi32> {
  return %arg0 : memref<4xi32>
}

// -----

func.func private @e(memref<4xi32>) -> memref<4xi32>
func.func @operand_returned(%arg0: memref<4xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = call @e(%arg0) : (memref<4xi32>) -> memref<4xi32>
  %1 = memref.load %0[%c0] : memref<4xi32>
  memref.store %arg1, %arg0[%c0] : memref<4xi32>
  return %1 : i32
}

// -----

func.func private @e(memref<?xi32>) -> memref<?xi32>
func.func @local_returned(%arg0: i32, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc(%arg1) : memref<?xi32>
  %0 = call @e(%alloc) : (memref<?xi32>) -> memref<?xi32>
  memref.store %c1_i32, %0[%c0] : memref<?xi32>
  memref.store %arg0, %alloc[%c0] : memref<?xi32>
  %1 = memref.load %0[%c0] : memref<?xi32>
  return %c1_i32 : i32
}

// -----

func.func private @get() -> memref<4xi32>
func.func @returned_twice(%arg0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = call @get() : () -> memref<4xi32>
  %1 = call @get() : () -> memref<4xi32>
  %2 = memref.load %1[%c0] : memref<4xi32>
  memref.store %arg0, %0[%c0] : memref<4xi32>
  return %2 : i32
}

// -----

func.func private @e(memref<4xi32>) -> memref<4xi32>
func.func @operand_freed(%arg0: i32) -> memref<4xi32> {
  %alloc = memref.alloc() : memref<4xi32>
  linalg.fill ins(%arg0 : i32) outs(%alloc : memref<4xi32>)
  %0 = call @e(%alloc) : (memref<4xi32>) -> memref<4xi32>
  memref.dealloc %alloc : memref<4xi32>
  return %0 : memref<4xi32>
}
