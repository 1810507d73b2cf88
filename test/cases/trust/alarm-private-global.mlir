// A private global that nothing writes is folded to its initial value.
//
// RUN: split-file %s %t
// RUN: isomer check %t/before.mlir %t/after.mlir --function=f | FileCheck %s
// CHECK: @f is proved

//--- before.mlir
memref.global "private" @k : memref<i32> = dense<3>
func.func @f(%x: i32) -> i32 {
  %g = memref.get_global @k : memref<i32>
  %k = memref.load %g[] : memref<i32>
  %r = arith.muli %x, %k : i32
  return %r : i32
}

//--- after.mlir
func.func @f(%x: i32) -> i32 {
  %k = arith.constant 3 : i32
  %r = arith.muli %x, %k : i32
  return %r : i32
}
