module {
  func.func @f(%arg0: i7, %arg1: i7, %arg2: i8) -> i7 {
    %c-24_i8 = arith.constant -24 : i8
    %c0_i8 = arith.constant 0 : i8
    %c0_i7 = arith.constant 0 : i7
    %0:2 = scf.for unsigned %arg3 = %c0_i8 to %c-24_i8 step %arg2 iter_args(%arg4 = %arg0, %arg5 = %c0_i7) -> (i7, i7)  : i8 {
      %1 = arith.trunci %arg3 : i8 to i7
      scf.yield %arg1, %1 : i7, i7
    }
    return %0#1 : i7
  }
}
