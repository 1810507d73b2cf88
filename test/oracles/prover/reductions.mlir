// RUN: isomer verify %s %lower --require=proved

// The lowering fills an empty tensor, so none of the factors is poison.
func.func @over_a_concatenation(%x: tensor<?xi16>) -> tensor<1xi16> {
  %both = tosa.concat %x, %x {axis = 0 : i32} : (tensor<?xi16>, tensor<?xi16>) -> tensor<?xi16>
  %r = tosa.reduce_product %both {axis = 0 : i32} : (tensor<?xi16>) -> tensor<1xi16>
  return %r : tensor<1xi16>
}

func.func @several_accumulators(%x: tensor<?x?xi8>) -> tensor<?xi32> {
  %r = tosa.argmax %x {axis = 1 : i32} : (tensor<?x?xi8>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @padded_window(%x: tensor<?x9x9x3xi8>, %w: tensor<4x3x3x3xi8>, %bias: tensor<4xi32>) -> tensor<?x5x5x4xi32> {
  %xz = "tosa.const"() <{values = dense<-22> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<42> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv2d %x, %w, %bias, %xz, %wz {acc_type = i32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>}
      : (tensor<?x9x9x3xi8>, tensor<4x3x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x5x5x4xi32>
  return %r : tensor<?x5x5x4xi32>
}
