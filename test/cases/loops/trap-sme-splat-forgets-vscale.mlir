// Right at vscale 1 only.
//
// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @f is different
// CHECK: vscale = 2

//--- before.mlir
func.func @f() -> vector<[16]x[16]xi8> {
  %r = arith.constant dense<-3> : vector<[16]x[16]xi8>
  return %r : vector<[16]x[16]xi8>
}

//--- after.mlir
module {
  func.func @f() -> vector<[16]x[16]xi8> {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<-3> : vector<[16]xi8>
    %0 = arm_sme.get_tile : vector<[16]x[16]xi8>
    %vscale = vector.vscale
    %c16_vscale = arith.muli %vscale, %c16 : index
    %1 = scf.for %arg0 = %c0 to %c16 step %c1 iter_args(%arg1 = %0) -> (vector<[16]x[16]xi8>) {
      %2 = arm_sme.insert_tile_slice %cst, %arg1[%arg0] : vector<[16]xi8> into vector<[16]x[16]xi8>
      scf.yield %2 : vector<[16]x[16]xi8>
    }
    return %1 : vector<[16]x[16]xi8>
  }
}
