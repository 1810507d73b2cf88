// What AFTER promises is an obligation, and what BEFORE promises is kept.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @range_used is proved

// CHECK: @result_range is different

// CHECK: @noundef is different
// CHECK: noundef

// CHECK: @unknown_added is unknown
// CHECK: mine.positive of argument 0

// CHECK: @unknown_dropped is unknown
// CHECK: drops the attribute llvm.signext

// It may be what makes AFTER right.
// CHECK: @unknown_used is unsupported

// CHECK: @on_an_op is unsupported
// CHECK: mine.saturate

// CHECK: @label_dropped is proved

// CHECK: @writable is unknown
// CHECK: bufferization.writable

// CHECK: @aligned_load is unsupported
// CHECK: alignment

// CHECK: @aligned_result is unknown
// CHECK: drops an alignment

// CHECK: @linearize_bound is different

// CHECK: @flag_moved is unknown
// CHECK: float freedom

// CHECK: @flag_dropped is proved

// CHECK: @sum_twice is unknown
// CHECK: twice

// CHECK: @freeze_twice is different

// CHECK: @signedness is different
// CHECK: signature

// CHECK: @to_vector is different
// CHECK: signature

// CHECK: @memory_space is different
// CHECK: signature

//--- before.mlir
func.func @range_used(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 10>}) -> i1 {
  %k = arith.constant 10 : i32
  %r = arith.cmpi ult, %x, %k : i32
  return %r : i1
}

func.func @result_range(%x: i32) -> i32 {
  return %x : i32
}

func.func @noundef(%x: i32) -> i32 {
  %r = arith.addi %x, %x overflow<nsw> : i32
  return %r : i32
}

func.func @unknown_added(%x: i32) -> i32 {
  return %x : i32
}

func.func @unknown_dropped(%x: i32) -> (i32 {llvm.signext}) {
  return %x : i32
}

func.func @unknown_used(%x: i32 {mine.positive}) -> i32 {
  %r = math.absi %x : i32
  return %r : i32
}

func.func @on_an_op(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y : i32
  return %r : i32
}

func.func @label_dropped(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y {label} : i32
  return %r : i32
}

func.func @writable(%t: tensor<4xi32> {bufferization.writable = false}) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}

func.func @aligned_load(%a: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %a[%c0] : memref<4xi32>
  return %v : i32
}

func.func @aligned_result(%x: i32) -> memref<4xi32> {
  %m = memref.alloc() {alignment = 64} : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  return %m : memref<4xi32>
}

func.func @linearize_bound(%i: index, %j: index) -> index {
  %r = affine.linearize_index [%i, %j] by (8) : index
  return %r : index
}

func.func @flag_moved(%x: f32, %y: f32) -> (f32, f32) {
  %p = arith.addf %x, %y fastmath<nsz> : f32
  %q = arith.mulf %x, %y : f32
  return %p, %q : f32, f32
}

func.func @flag_dropped(%x: f32, %y: f32) -> (f32, f32) {
  %p = arith.addf %x, %y fastmath<nsz> : f32
  %q = arith.mulf %x, %y fastmath<nsz> : f32
  return %p, %q : f32, f32
}

func.func @sum_twice(%v: vector<8xf32>) -> (f32, f32) {
  %s = vector.reduction <add>, %v : vector<8xf32> into f32
  return %s, %s : f32, f32
}

func.func @freeze_twice(%x: i32, %y: i32) -> i32 {
  %p = arith.shli %x, %y : i32
  %f = llvm.freeze %p : i32
  %r = arith.subi %f, %f : i32
  return %r : i32
}

func.func @signedness(%x: si8) -> si8 {
  return %x : si8
}

func.func @to_vector(%x: tensor<4xi8>) -> tensor<4xi8> {
  return %x : tensor<4xi8>
}

func.func @memory_space(%x: memref<i8>) -> i8 {
  %r = memref.load %x[] : memref<i8>
  return %r : i8
}

//--- after.mlir
func.func @range_used(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 10>}) -> i1 {
  %r = arith.constant true
  return %r : i1
}

func.func @result_range(%x: i32) -> (i32 {llvm.range = #llvm.constant_range<i32, 0, 10>}) {
  return %x : i32
}

func.func @noundef(%x: i32) -> (i32 {llvm.noundef}) {
  %r = arith.addi %x, %x overflow<nsw> : i32
  return %r : i32
}

func.func @unknown_added(%x: i32 {mine.positive}) -> i32 {
  return %x : i32
}

func.func @unknown_dropped(%x: i32) -> i32 {
  return %x : i32
}

func.func @unknown_used(%x: i32 {mine.positive}) -> i32 {
  return %x : i32
}

func.func @on_an_op(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y {mine.saturate} : i32
  return %r : i32
}

func.func @label_dropped(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %y : i32
  return %r : i32
}

func.func @writable(%t: tensor<4xi32>) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}

func.func @aligned_load(%a: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %a[%c0] {alignment = 16} : memref<4xi32>
  return %v : i32
}

func.func @aligned_result(%x: i32) -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  return %m : memref<4xi32>
}

func.func @linearize_bound(%i: index, %j: index) -> index {
  %r = affine.linearize_index [%i, %j] by (2, 8) : index
  return %r : index
}

func.func @flag_moved(%x: f32, %y: f32) -> (f32, f32) {
  %p = arith.addf %x, %y fastmath<nsz> : f32
  %q = arith.mulf %x, %y fastmath<nsz> : f32
  return %p, %q : f32, f32
}

func.func @flag_dropped(%x: f32, %y: f32) -> (f32, f32) {
  %p = arith.addf %x, %y : f32
  %q = arith.mulf %x, %y fastmath<nsz> : f32
  return %p, %q : f32, f32
}

func.func @sum_twice(%v: vector<8xf32>) -> (f32, f32) {
  %s = vector.reduction <add>, %v : vector<8xf32> into f32
  %t = vector.reduction <add>, %v : vector<8xf32> into f32
  return %s, %t : f32, f32
}

func.func @freeze_twice(%x: i32, %y: i32) -> i32 {
  %p = arith.shli %x, %y : i32
  %f = llvm.freeze %p : i32
  %g = llvm.freeze %p : i32
  %r = arith.subi %f, %g : i32
  return %r : i32
}

func.func @signedness(%x: ui8) -> ui8 {
  return %x : ui8
}

func.func @to_vector(%x: vector<4xi8>) -> vector<4xi8> {
  return %x : vector<4xi8>
}

func.func @memory_space(%x: memref<i8, 1>) -> i8 {
  %r = memref.load %x[] : memref<i8, 1>
  return %r : i8
}
