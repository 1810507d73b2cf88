module {
  func.func @f() -> i33 {
    %c0_i33 = arith.constant 0 : i33
    return %c0_i33 : i33
  }
}
