// A function is followed all the way into the llvm dialect.

// DEFINE: %{passes} = --convert-scf-to-cf --convert-math-to-llvm --convert-to-llvm --reconcile-unrealized-casts
// RUN: isomer-opt %s %{passes} -o %t
// RUN: isomer check %s %t --function=branches --require=proved
// RUN: sed 's/"slt"/"ult"/' %t | exits 1 isomer check %s - --function=branches
// RUN: isomer run %t --function=branches --input=10 --input='dense<4.0>' | grep -F 'dense<2.0>'
func.func @branches(%x: i32, %v: vector<4xf32>) -> vector<4xf32> {
  %ten = arith.constant 10 : i32
  %isSmall = arith.cmpi slt, %x, %ten : i32
  %r = scf.if %isSmall -> vector<4xf32> {
    %e = math.exp %v : vector<4xf32>
    scf.yield %e : vector<4xf32>
  } else {
    %s = math.sqrt %v : vector<4xf32>
    scf.yield %s : vector<4xf32>
  }
  return %r : vector<4xf32>
}

// An attribute can make more of it undefined.
// RUN: sed 's/@branches(%%arg0: i32/& {llvm.range = #llvm.constant_range<i32, 0, 5>}/' %t | \
// RUN:   exits 1 isomer check %s - --function=branches | grep 'AFTER is undefined\|poison'

// RUN: isomer check %s %t --function=memory --require=proved
func.func @memory(%m: memref<f32>) -> f32 {
  %r = memref.load %m[] : memref<f32>
  return %r : f32
}
