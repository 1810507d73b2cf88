// The memory of the llvm dialect, and the intrinsics that vector ops are lowered to.

llvm.mlir.global private constant @table(dense<[10, 20, 30, 40]> : tensor<4xi32>) : !llvm.array<4 x i32>

// RUN: isomer run %s --function=slots | FileCheck %s --match-full-lines --check-prefix=SLOTS
func.func @slots() -> (i32, i8, i32, i32, i32) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %eight = llvm.mlir.constant(8 : i64) : i64
  %x = llvm.mlir.constant(0x01020304 : i32) : i32
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %slot = llvm.alloca %one x !llvm.struct<(i32, array<2 x i32>)> : (i64) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %pair = llvm.getelementptr inbounds %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<2 x i32>)>
  "llvm.intr.memcpy"(%pair, %table, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %last = llvm.getelementptr %slot[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %last : !llvm.ptr -> i32
  // SLOTS: 20 : i32
  %1 = llvm.load %slot : !llvm.ptr -> i8
  // SLOTS-NEXT: 4 : i8
  %2 = llvm.atomicrmw add %pair, %0 acq_rel : !llvm.ptr, i32
  // SLOTS-NEXT: 10 : i32
  %failed = llvm.cmpxchg %pair, %2, %x acq_rel monotonic : !llvm.ptr, i32
  %3 = llvm.extractvalue %failed[0] : !llvm.struct<(i32, i1)>
  // SLOTS-NEXT: 30 : i32
  %done = llvm.cmpxchg %pair, %3, %0 acq_rel monotonic : !llvm.ptr, i32
  %4 = llvm.load %pair : !llvm.ptr -> i32
  // SLOTS-NEXT: 20 : i32
  return %0, %1, %2, %3, %4 : i32, i8, i32, i32, i32
}

// RUN: isomer run %s --function=lanes | FileCheck %s --match-full-lines --check-prefix=LANES
func.func @lanes() -> (vector<4xi32>, vector<4xi32>) {
  %four = llvm.mlir.constant(4 : i64) : i64
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  %other = llvm.mlir.constant(dense<-1> : vector<4xi32>) : vector<4xi32>
  %at = llvm.mlir.constant(dense<[3, 9, 0, 3]> : vector<4xi32>) : vector<4xi32>
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %from = llvm.getelementptr %table[%at] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %0 = llvm.intr.masked.gather %from, %mask, %other {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  // LANES: dense<[40, -1, 10, 40]> : vector<4xi32>
  %slot = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  llvm.store %other, %slot {alignment = 4 : i64} : vector<4xi32>, !llvm.ptr
  %to = llvm.getelementptr %slot[%at] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %steps = llvm.intr.stepvector : vector<4xi32>
  llvm.intr.masked.scatter %steps, %to, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  %1 = llvm.load %slot {alignment = 4 : i64} : !llvm.ptr -> vector<4xi32>
  // The last lane wins.
  // LANES-NEXT: dense<[2, -1, -1, 3]> : vector<4xi32>
  return %0, %1 : vector<4xi32>, vector<4xi32>
}

// RUN: isomer run %s --function=floats --input='dense<[16777216.0, 1.0, -16777216.0, 3.0]> : vector<4xf32>' \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=FLOATS
func.func @floats(%v: vector<4xf32>) -> (f32, f32, f32, f32, f32) {
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %0 = "llvm.intr.vector.reduce.fadd"(%zero, %v) : (f32, vector<4xf32>) -> f32
  // In order, the 1 is lost.
  // FLOATS: 3.0 : f32
  %1 = "llvm.intr.vector.reduce.fmul"(%zero, %v) : (f32, vector<4xf32>) -> f32
  // FLOATS-NEXT: -0.0 : f32
  %2 = llvm.intr.vector.reduce.fmaximum(%v) : (vector<4xf32>) -> f32
  // FLOATS-NEXT: 16777216.0 : f32
  %3 = llvm.intr.vector.reduce.fminimum(%v) : (vector<4xf32>) -> f32
  // FLOATS-NEXT: -16777216.0 : f32
  %4 = llvm.intr.fmuladd(%0, %0, %0) : (f32, f32, f32) -> f32
  // FLOATS-NEXT: 12.0 : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
