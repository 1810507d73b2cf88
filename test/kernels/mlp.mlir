// The kernel meets its contract, built in and as a library.
// RUN: isomer verify %s --exec=host | FileCheck %s
// RUN: isomer verify %s --exec=host --shared-libs=%libraries/libmlp_external.so | FileCheck %s
// CHECK: @call is tested
//
// RUN: isomer verify %examples/models/mlp-relu.mlir --rewrite=mlp-offload --exec=host --timeout=600 | FileCheck %s --check-prefix=MODEL
// MODEL: @mlp is tested on 1 input: its machine code agrees with the interpreter; the IR is proved

!batch = tensor<1x?x?xf32>
func.func private @mlp_external(!batch, !batch, i32, i32, i32) -> !batch

func.func @call(%a: !batch, %b: !batch) -> !batch {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = tensor.dim %a, %c1 : !batch
  %columns = tensor.dim %b, %c2 : !batch
  %inner = tensor.dim %a, %c2 : !batch
  %m = arith.index_cast %rows : index to i32
  %n = arith.index_cast %columns : index to i32
  %k = arith.index_cast %inner : index to i32
  %r = call @mlp_external(%a, %b, %m, %n, %k) : (!batch, !batch, i32, i32, i32) -> !batch
  return %r : !batch
}
