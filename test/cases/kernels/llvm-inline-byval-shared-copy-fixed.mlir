// Each thread allocates its own copy.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
llvm.func internal @bump(%cell: !llvm.ptr {llvm.byval = i32}, %by: i32) -> i32 {
  %v = llvm.load %cell : !llvm.ptr -> i32
  %w = llvm.add %v, %by : i32
  llvm.store %w, %cell : i32, !llvm.ptr
  %r = llvm.load %cell : !llvm.ptr -> i32
  llvm.return %r : i32
}
llvm.func @f(%base: !llvm.ptr, %out: !llvm.ptr) {
  scf.forall (%t) in (4) {
    %k = arith.index_cast %t : index to i32
    %r = llvm.call @bump(%base, %k) : (!llvm.ptr, i32) -> i32
    %p = llvm.getelementptr %out[%k] : (!llvm.ptr, i32) -> !llvm.ptr, i32
    llvm.store %r, %p : i32, !llvm.ptr
  }
  llvm.return
}

//--- after.mlir
module {
  llvm.func internal @bump(%arg0: !llvm.ptr {llvm.byval = i32}, %arg1: i32) -> i32 {
    %0 = llvm.load %arg0 : !llvm.ptr -> i32
    %1 = llvm.add %0, %arg1 : i32
    llvm.store %1, %arg0 : i32, !llvm.ptr
    %2 = llvm.load %arg0 : !llvm.ptr -> i32
    llvm.return %2 : i32
  }
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
    %0 = llvm.mlir.constant(4 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    scf.forall (%arg2) in (4) {
      %2 = llvm.alloca %1 x i32 {alignment = 4 : i64} : (i64) -> !llvm.ptr
      %3 = arith.index_cast %arg2 : index to i32
      "llvm.intr.memcpy"(%2, %arg0, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
      %4 = llvm.load %2 : !llvm.ptr -> i32
      %5 = llvm.add %4, %3 : i32
      llvm.store %5, %2 : i32, !llvm.ptr
      %6 = llvm.load %2 : !llvm.ptr -> i32
      %7 = llvm.getelementptr %arg1[%3] : (!llvm.ptr, i32) -> !llvm.ptr, i32
      llvm.store %6, %7 : i32, !llvm.ptr
    }
    llvm.return
  }
}
