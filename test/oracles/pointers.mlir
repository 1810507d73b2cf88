// The memory of the llvm dialect: what is the same, and what only looks so.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

//--- before.mlir
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

// CHECK: @promoted is proved
llvm.func @promoted(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

// A member lies at a multiple of its size.
// CHECK: @field_by_its_offset is proved
llvm.func @field_by_its_offset(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x !llvm.struct<(i8, i32, array<2 x i16>)> : (i64) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32, array<2 x i16>)>
  llvm.store %x, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @lowest_byte_first is different
llvm.func @lowest_byte_first(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %q = llvm.getelementptr %s[3] : (!llvm.ptr) -> !llvm.ptr, i8
  %b = llvm.load %q : !llvm.ptr -> i8
  %r = llvm.zext %b : i8 to i32
  llvm.return %r : i32
}

// Fresh memory holds nothing.
// CHECK: @store_dropped is different
llvm.func @store_dropped(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @past_its_end is different
llvm.func @past_its_end(%x: i32) -> i32 {
  llvm.return %x : i32
}

// CHECK: @after_its_life is different
llvm.func @after_its_life(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @on_the_heap is proved
llvm.func @on_the_heap(%x: i32) -> i32 {
  %four = llvm.mlir.constant(4 : i64) : i64
  %s = llvm.call @malloc(%four) : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.call @free(%s) : (!llvm.ptr) -> ()
  llvm.return %r : i32
}

// CHECK: @used_after_free is different
llvm.func @used_after_free(%x: i32) -> i32 {
  llvm.return %x : i32
}

// Two arguments may point to one cell.
// CHECK: @forwarded_past_another_pointer is different
llvm.func @forwarded_past_another_pointer(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @forwarded_with_noalias is proved
llvm.func @forwarded_with_noalias(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @speculated is different
llvm.func @speculated(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.return %x : i32
}

// CHECK: @speculated_with_a_promise is proved
llvm.func @speculated_with_a_promise(%p: !llvm.ptr {llvm.align = 4 : i64, llvm.dereferenceable = 4 : i64}, %x: i32) -> i32 {
  llvm.return %x : i32
}

// The pointer leaves its block, and comes back.
// CHECK: @inbounds_dropped is proved
llvm.func @inbounds_dropped(%p: !llvm.ptr, %i: i64, %k: i64) -> i32 {
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %j = llvm.sub %k, %i : i64
  %e = llvm.getelementptr %q[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.load %e : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK: @inbounds_added is different
llvm.func @inbounds_added(%p: !llvm.ptr, %i: i64, %k: i64) -> i32 {
  %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %j = llvm.sub %k, %i : i64
  %e = llvm.getelementptr %q[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.load %e : !llvm.ptr -> i32
  llvm.return %r : i32
}

// A copy must not overlap.
// CHECK: @move_as_copy is different
llvm.func @move_as_copy(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memmove"(%q, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// Another thread may count on it.
// CHECK: @atomic_dropped is unknown: AFTER
llvm.func @atomic_dropped(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.atomicrmw add %p, %x acq_rel : !llvm.ptr, i32
  llvm.return %r : i32
}

// CHECK: @exchanged_anyway is different
llvm.func @exchanged_anyway(%p: !llvm.ptr, %x: i32, %y: i32) {
  %r = llvm.cmpxchg %p, %x, %y acq_rel monotonic : !llvm.ptr, i32
  llvm.return
}

// A pointer from outside may be null.
// CHECK: @never_null is unsupported
llvm.func @never_null(%p: !llvm.ptr) -> i1 {
  %z = llvm.mlir.zero : !llvm.ptr
  %r = llvm.icmp "eq" %p, %z : !llvm.ptr
  llvm.return %r : i1
}

// CHECK: @freeze_dropped is different
llvm.func @freeze_dropped(%x: i32) -> i32 {
  %y = llvm.add %x, %x overflow<nsw> : i32
  %r = llvm.freeze %y : i32
  llvm.return %r : i32
}

// CHECK: @switched is proved
llvm.func @switched(%x: i32) -> i32 {
  llvm.switch %x : i32, ^other [7: ^seven]
^seven:
  %r = llvm.mlir.constant(7 : i32) : i32
  llvm.return %r : i32
^other:
  llvm.return %x : i32
}

//--- after.mlir
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.func @promoted(%x: i32) -> i32 {
  llvm.return %x : i32
}

llvm.func @field_by_its_offset(%x: i32) -> i32 {
  llvm.return %x : i32
}

llvm.func @lowest_byte_first(%x: i32) -> i32 {
  %b = llvm.trunc %x : i32 to i8
  %r = llvm.zext %b : i8 to i32
  llvm.return %r : i32
}

llvm.func @store_dropped(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @past_its_end(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %q : i32, !llvm.ptr
  llvm.return %x : i32
}

llvm.func @after_its_life(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %s : !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.intr.lifetime.end %s : !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @on_the_heap(%x: i32) -> i32 {
  llvm.return %x : i32
}

llvm.func @used_after_free(%x: i32) -> i32 {
  %four = llvm.mlir.constant(4 : i64) : i64
  %s = llvm.call @malloc(%four) : (i64) -> !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.call @free(%s) : (!llvm.ptr) -> ()
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @forwarded_past_another_pointer(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.return %x : i32
}

llvm.func @forwarded_with_noalias(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.return %x : i32
}

llvm.func @speculated(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %x : i32
}

llvm.func @speculated_with_a_promise(%p: !llvm.ptr {llvm.align = 4 : i64, llvm.dereferenceable = 4 : i64}, %x: i32) -> i32 {
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %x : i32
}

llvm.func @inbounds_dropped(%p: !llvm.ptr, %i: i64, %k: i64) -> i32 {
  %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %j = llvm.sub %k, %i : i64
  %e = llvm.getelementptr %q[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.load %e : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @inbounds_added(%p: !llvm.ptr, %i: i64, %k: i64) -> i32 {
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %j = llvm.sub %k, %i : i64
  %e = llvm.getelementptr %q[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.load %e : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @move_as_copy(%p: !llvm.ptr) {
  %n = llvm.mlir.constant(8 : i64) : i64
  %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memcpy"(%q, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @atomic_dropped(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.load %p : !llvm.ptr -> i32
  %s = llvm.add %r, %x : i32
  llvm.store %s, %p : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @exchanged_anyway(%p: !llvm.ptr, %x: i32, %y: i32) {
  %r = llvm.atomicrmw xchg %p, %y acq_rel : !llvm.ptr, i32
  llvm.return
}

llvm.func @never_null(%p: !llvm.ptr) -> i1 {
  %r = llvm.mlir.constant(false) : i1
  llvm.return %r : i1
}

llvm.func @freeze_dropped(%x: i32) -> i32 {
  %r = llvm.add %x, %x overflow<nsw> : i32
  llvm.return %r : i32
}

llvm.func @switched(%x: i32) -> i32 {
  llvm.return %x : i32
}
