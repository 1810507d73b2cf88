module {
  func.func @f(%arg0: i7, %arg1: i7, %arg2: i8) -> i7 {
    %c0_i7 = arith.constant 0 : i7
    return %c0_i7 : i7
  }
}
