// A callee may keep a buffer, and may not return.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @load_hoisted is different

// CHECK: @store_dropped is different

// CHECK: @last_store_dropped is different
// CHECK: that a callee keeps

// CHECK: @freed_early is different
// CHECK: after its life

// CHECK: @leak_freed is proved

// CHECK: @never_given is proved

// It cannot use a buffer that BEFORE has freed.
// CHECK: @reused is proved

// CHECK: @operands_merged is different
// CHECK: two operands of a call overlap

// CHECK: @division_hoisted is different
// CHECK: the divisor is zero

// CHECK: @division_sunk is proved

// That BEFORE will divide by it does not say yet that it is not zero.
// CHECK: @argument_assumed is different

// Other threads use memory at a barrier.
// CHECK: @barrier is unsupported

//--- before.mlir
func.func private @give(memref<4xi32>)
func.func private @both(memref<4xi32>, memref<4xi32>)
func.func private @check(i1)
func.func private @other()

func.func @load_hoisted(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  call @other() : () -> ()
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v : i32
}

func.func @store_dropped(%x: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  memref.store %x, %m[%c0] : memref<4xi32>
  call @other() : () -> ()
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @last_store_dropped(%x: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  memref.store %x, %m[%c0] : memref<4xi32>
  return
}

func.func @freed_early(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  call @other() : () -> ()
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @leak_freed(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  call @other() : () -> ()
  return
}

func.func @never_given(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @other() : () -> ()
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v : i32
}

func.func @reused(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %m = memref.alloc() : memref<4xi32>
    linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
    func.call @give(%m) : (memref<4xi32>) -> ()
    memref.dealloc %m : memref<4xi32>
  }
  return
}

func.func @operands_merged(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  %n = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%n : memref<4xi32>)
  call @both(%m, %n) : (memref<4xi32>, memref<4xi32>) -> ()
  memref.dealloc %m : memref<4xi32>
  memref.dealloc %n : memref<4xi32>
  return
}

func.func @division_hoisted(%x: i32, %y: i32) -> i32 {
  call @other() : () -> ()
  %q = arith.divui %x, %y : i32
  return %q : i32
}

func.func @division_sunk(%x: i32, %y: i32) -> i32 {
  %q = arith.divui %x, %y : i32
  call @other() : () -> ()
  return %q : i32
}

func.func @argument_assumed(%x: i32, %y: i32) -> i32 {
  %z = arith.constant 0 : i32
  %c = arith.cmpi eq, %y, %z : i32
  call @check(%c) : (i1) -> ()
  %q = arith.divui %x, %y : i32
  return %q : i32
}

func.func @barrier(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32, 3>
  memref.store %x, %m[%c0] : memref<4xi32, 3>
  gpu.barrier
  %v = memref.load %m[%c0] : memref<4xi32, 3>
  return %v : i32
}

//--- after.mlir
func.func private @give(memref<4xi32>)
func.func private @both(memref<4xi32>, memref<4xi32>)
func.func private @check(i1)
func.func private @other()

func.func @load_hoisted(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  %v = memref.load %m[%c0] : memref<4xi32>
  call @other() : () -> ()
  return %v : i32
}

func.func @store_dropped(%x: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  call @other() : () -> ()
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @last_store_dropped(%x: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  return
}

func.func @freed_early(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  memref.dealloc %m : memref<4xi32>
  call @other() : () -> ()
  return
}

func.func @leak_freed(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @give(%m) : (memref<4xi32>) -> ()
  call @other() : () -> ()
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @never_given(%x: i32) -> i32 {
  call @other() : () -> ()
  return %x : i32
}

func.func @reused(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
    func.call @give(%m) : (memref<4xi32>) -> ()
  }
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @operands_merged(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  call @both(%m, %m) : (memref<4xi32>, memref<4xi32>) -> ()
  memref.dealloc %m : memref<4xi32>
  return
}

func.func @division_hoisted(%x: i32, %y: i32) -> i32 {
  %q = arith.divui %x, %y : i32
  call @other() : () -> ()
  return %q : i32
}

func.func @division_sunk(%x: i32, %y: i32) -> i32 {
  call @other() : () -> ()
  %q = arith.divui %x, %y : i32
  return %q : i32
}

func.func @argument_assumed(%x: i32, %y: i32) -> i32 {
  %c = arith.constant false
  call @check(%c) : (i1) -> ()
  %q = arith.divui %x, %y : i32
  return %q : i32
}

func.func @barrier(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32, 3>
  memref.store %x, %m[%c0] : memref<4xi32, 3>
  %v = memref.load %m[%c0] : memref<4xi32, 3>
  gpu.barrier
  return %v : i32
}
