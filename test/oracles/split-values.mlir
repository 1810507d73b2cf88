// A pass may split the values of a signature.

// RUN: isomer verify %s --function=sum --passes='arith-emulate-wide-int{widest-int-supported=32}' --require=proved
func.func @sum(%x: i64, %c: i1, %y: vector<3xi64>) -> (i64, vector<3xi64>) {
  %z = arith.addi %y, %y : vector<3xi64>
  %k = arith.constant 4294967297 : i64
  %r = arith.select %c, %x, %k : i64
  return %r, %z : i64, vector<3xi64>
}

// MLIR shifts a half by its whole width.
// RUN: exits 1 isomer verify %s --function=shift --passes='arith-emulate-wide-int{widest-int-supported=32}' | grep 'pattern ConvertShLI'
func.func @shift(%x: i64, %y: i64) -> i64 {
  %r = arith.shli %x, %y : i64
  return %r : i64
}

// RUN: exits 3 isomer verify %s --function=calls --passes='arith-emulate-wide-int{widest-int-supported=32}' | grep 'in pieces too'
func.func private @external(i64)
func.func @calls(%x: i64) {
  call @external(%x) : (i64) -> ()
  return
}

// RUN: isomer verify %s --function=tiles --passes=--arm-sme-vector-legalization --require=proved
func.func @tiles(%x: vector<[8]xf32>, %y: vector<[16]xf32>, %sum: vector<[8]x[16]xf32>) -> vector<[8]x[16]xf32> {
  %r = vector.outerproduct %x, %y, %sum : vector<[8]xf32>, vector<[16]xf32>
  return %r : vector<[8]x[16]xf32>
}

// The order of the pieces counts.
// RUN: echo 'func.func @same(%%a: vector<2xi32>) -> vector<2xi32> { return %%a : vector<2xi32> }' > %t
// RUN: isomer check %s %t --function=same --require=proved
// RUN: sed -i 's/return %%a/%%b = vector.shuffle %%a, %%a [1, 0] : vector<2xi32>, vector<2xi32> return %%b/' %t
// RUN: exits 1 isomer check %s %t --function=same | grep 'a value differs'
func.func @same(%x: i64) -> i64 { return %x : i64 }
