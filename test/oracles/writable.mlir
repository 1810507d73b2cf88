// A buffer that nobody uses does not bring back what `writable` gave away.
// RUN: isomer verify %s --passes=--canonicalize --require=proved
func.func @given_away(%m: memref<1xi8>) -> tensor<1xi8> {
  %t = bufferization.to_tensor %m restrict writable : memref<1xi8> to tensor<1xi8>
  %unused = bufferization.to_buffer %t read_only : tensor<1xi8> to memref<1xi8>
  return %t : tensor<1xi8>
}
