module {
  func.func @f(%arg0: tensor<1xf32>) -> tensor<1xf4E2M1FN> {
    %0 = arith.truncf %arg0 : tensor<1xf32> to tensor<1xf4E2M1FN>
    return %0 : tensor<1xf4E2M1FN>
  }
}
