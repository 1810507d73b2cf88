// The vector loop has no tail handling and rewrites an element past the
// iteration space.
// AFTER is from --affine-super-vectorize=virtual-vector-size=4.
// Reported in https://github.com/llvm/llvm-project/issues/218120
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different

//--- before.mlir
func.func @f(%m: memref<5xi32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %m[%i] : memref<5xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %m[%i] : memref<5xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @f(%arg0: memref<5xi32>) {
    affine.for %arg1 = 0 to 3 step 4 {
      %0 = ub.poison : i32
      %1 = vector.transfer_read %arg0[%arg1], %0 : memref<5xi32>, vector<4xi32>
      %2 = arith.muli %1, %1 : vector<4xi32>
      vector.transfer_write %2, %arg0[%arg1] : vector<4xi32>, memref<5xi32>
    }
    return
  }
}
