// A memref is related to its descriptor in each of MLIR's calling conventions.
// DEFINE: %{lower} = --expand-strided-metadata --lower-affine --convert-scf-to-cf
// DEFINE: %{proved} = isomer verify %s --require=proved
// RUN: %{proved} --passes='%{lower} --convert-to-llvm --reconcile-unrealized-casts'
// RUN: %{proved} --passes='%{lower} --llvm-request-c-wrappers --convert-to-llvm --reconcile-unrealized-casts'
// RUN: %{proved} --function=scale \
// RUN:   --passes='%{lower} --convert-func-to-llvm=use-bare-ptr-memref-call-conv --convert-to-llvm --reconcile-unrealized-casts'
// Halfway, casts stand between the two forms.
// RUN: %{proved} --passes='%{lower} --finalize-memref-to-llvm'

// A wrong stride is found, and so is a wrong field of the descriptor that is returned.
// RUN: mlir-opt %s %{lower} --convert-to-llvm --reconcile-unrealized-casts > %t.mlir
// RUN: sed 's/constant(48 : index)/constant(47 : index)/' %t.mlir > %t.wrong.mlir
// RUN: exits 1 isomer check %s %t.wrong.mlir --function=scale --alias=false
// RUN: sed 's/constant(3 : index)/constant(2 : index)/' %t.mlir > %t.wrong.mlir
// RUN: exits 1 isomer check %s %t.wrong.mlir --function=column

func.func @scale(%a: memref<64x48xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 48 {
      %old = affine.load %a[%i, %j] : memref<64x48xf32>
      %new = arith.mulf %old, %x : f32
      affine.store %new, %a[%i, %j] : memref<64x48xf32>
    }
  }
  return
}

func.func @column(%a: memref<8x5xi32>) -> memref<8xi32, strided<[5], offset: 3>> {
  %r = memref.subview %a[0, 3] [8, 1] [1, 1] : memref<8x5xi32> to memref<8xi32, strided<[5], offset: 3>>
  return %r : memref<8xi32, strided<[5], offset: 3>>
}

func.func @duplicate(%a: memref<?xi16>) -> memref<?xi16> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi16>
  %r = memref.alloc(%n) {alignment = 64} : memref<?xi16>
  memref.copy %a, %r : memref<?xi16> to memref<?xi16>
  return %r : memref<?xi16>
}
