module {
  func.func @f(%arg0: memref<2x2xi8>, %arg1: memref<2xi8>, %arg2: i8) {
    %alloca = memref.alloca() : memref<2x2xi8>
    affine.store %arg2, %alloca[0, 1] : memref<2x2xi8>
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %alloca[%arg3, %arg3] : memref<2x2xi8>
      affine.store %0, %arg0[%arg3, %arg3] : memref<2x2xi8>
      %1 = affine.load %alloca[%arg3, %arg3] : memref<2x2xi8>
      affine.store %1, %arg1[%arg3] : memref<2xi8>
    }
    return
  }
}
