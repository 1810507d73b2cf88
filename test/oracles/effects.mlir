// Calls, unregistered ops and aborts are compared as one sequence.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir --allow-unregistered-dialect | FileCheck %s

// CHECK: @merged is proved

// CHECK: @hoisted is different
// CHECK-NEXT: the effects differ at call 1
// CHECK-NEXT: %c = false
// CHECK: before = no call
// CHECK-NEXT: after = @use

// CHECK: @unrolled is proved

// CHECK: @reversed is different
// CHECK-NEXT: argument 0 of a call of @use

// CHECK: @shifted is bounded: it holds with the trips of scf.for

// CHECK: @results is proved

// CHECK: @sunk is different

// CHECK: @forwarded is different
// CHECK: argument 0 after call 1, @look

// CHECK: @unchecked is different
// CHECK: before = an abort

// CHECK: @guarded is proved

// CHECK: @early is different
// CHECK-NEXT: AFTER is undefined

//--- before.mlir
func.func private @use(index)
func.func private @next() -> index
func.func private @look(memref<i32>)

func.func @merged(%c: i1, %x: index, %y: index) {
  scf.if %c {
    func.call @use(%x) : (index) -> ()
  } else {
    func.call @use(%y) : (index) -> ()
  }
  return
}
func.func @hoisted(%c: i1, %x: index) {
  scf.if %c {
    func.call @use(%x) : (index) -> ()
  }
  return
}
func.func @unrolled() {
  affine.for %i = 0 to 2 {
    func.call @use(%i) : (index) -> ()
  }
  return
}
func.func @reversed(%n: index) {
  affine.for %i = 0 to %n {
    func.call @use(%i) : (index) -> ()
  }
  return
}
func.func @shifted(%n: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.index_cast %n : i8 to index
  scf.for %i = %c0 to %end step %c1 {
    func.call @use(%i) : (index) -> ()
  }
  return
}
func.func @results(%c: i1) -> index {
  %r = scf.if %c -> index {
    %a = func.call @next() : () -> index
    %b = func.call @next() : () -> index
    scf.yield %b : index
  } else {
    %a = func.call @next() : () -> index
    scf.yield %a : index
  }
  return %r : index
}
func.func @sunk(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  call @look(%m) : (memref<i32>) -> ()
  return
}
func.func @forwarded(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  call @look(%m) : (memref<i32>) -> ()
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @unchecked(%c: i1, %x: i32) -> i32 {
  cf.assert %c, "no"
  return %x : i32
}
func.func @guarded(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.assert %c, "no"
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}
func.func @early(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c = arith.cmpi ne, %y, %zero : i32
  cf.assert %c, "zero"
  %r = arith.divui %x, %y : i32
  return %r : i32
}

//--- after.mlir
func.func private @use(index)
func.func private @next() -> index
func.func private @look(memref<i32>)

func.func @merged(%c: i1, %x: index, %y: index) {
  %v = arith.select %c, %x, %y : index
  func.call @use(%v) : (index) -> ()
  return
}
func.func @hoisted(%c: i1, %x: index) {
  func.call @use(%x) : (index) -> ()
  return
}
func.func @unrolled() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  func.call @use(%c0) : (index) -> ()
  func.call @use(%c1) : (index) -> ()
  return
}
func.func @reversed(%n: index) {
  affine.for %i = 0 to %n {
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
    func.call @use(%j) : (index) -> ()
  }
  return
}
func.func @shifted(%n: i8) {
  %c1 = arith.constant 1 : index
  %last = arith.index_cast %n : i8 to index
  %end = arith.addi %last, %c1 : index
  scf.for %i = %c1 to %end step %c1 {
    %j = arith.subi %i, %c1 : index
    func.call @use(%j) : (index) -> ()
  }
  return
}
func.func @results(%c: i1) -> index {
  %a = func.call @next() : () -> index
  %r = scf.if %c -> index {
    %b = func.call @next() : () -> index
    scf.yield %b : index
  } else {
    scf.yield %a : index
  }
  return %r : index
}
func.func @sunk(%m: memref<i32>, %x: i32) {
  call @look(%m) : (memref<i32>) -> ()
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @forwarded(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  call @look(%m) : (memref<i32>) -> ()
  return %x : i32
}
func.func @unchecked(%c: i1, %x: i32) -> i32 {
  return %x : i32
}
func.func @guarded(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.assert %c, "another message"
  return %x : i32
}
func.func @early(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c = arith.cmpi ne, %y, %zero : i32
  %r = arith.divui %x, %y : i32
  cf.assert %c, "zero"
  return %r : i32
}
