module {
  func.func @f(%arg0: f16) -> i1 {
    %0 = math.isnormal %arg0 : f16
    return %0 : i1
  }
}
