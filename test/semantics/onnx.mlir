// ONNX, on values worked out from its specification, where its own test data
// has none. onnx/NodeTest.cpp runs that data.

// RUN: isomer run %s --function=arithmetic | FileCheck %s --match-full-lines --check-prefix=ARITHMETIC
func.func @arithmetic() -> (tensor<*xi32>, tensor<*xi32>, tensor<*xi8>, tensor<*xi8>, tensor<*xui8>, tensor<*xi8>, tensor<*xf32>) {
  %column = onnx.Constant dense<[[10], [20]]> : tensor<2x1xi32>
  %row = onnx.Constant dense<[1, 2, 3]> : tensor<3xi32>
  %empty = onnx.Constant dense<> : tensor<0xi32>
  %x = onnx.Constant dense<[127, -7, 7]> : tensor<3xi8>
  %y = onnx.Constant dense<[1, 2, -2]> : tensor<3xi8>
  %u = onnx.Constant dense<[200, 7]> : tensor<2xui8>
  %three = onnx.Constant dense<3> : tensor<ui8>
  %f = onnx.Constant dense<[-0.0, 0x7FC00000, -1.0, 0x7F800000]> : tensor<4xf32>
  %0 = "onnx.Sub"(%column, %row) : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<*xi32>
  // ARITHMETIC{LITERAL}: dense<[[9, 8, 7], [19, 18, 17]]> : tensor<2x3xi32>
  %1 = "onnx.Mul"(%column, %empty) : (tensor<2x1xi32>, tensor<0xi32>) -> tensor<*xi32>
  // ARITHMETIC-NEXT: dense<> : tensor<2x0xi32>
  %2 = "onnx.Add"(%x, %y) : (tensor<3xi8>, tensor<3xi8>) -> tensor<*xi8>
  // ARITHMETIC-NEXT: dense<[-128, -5, 5]> : tensor<3xi8>
  %3 = "onnx.Div"(%x, %y) : (tensor<3xi8>, tensor<3xi8>) -> tensor<*xi8>
  // ARITHMETIC-NEXT: dense<[127, -3, -3]> : tensor<3xi8>
  %4 = "onnx.Div"(%u, %three) : (tensor<2xui8>, tensor<ui8>) -> tensor<*xui8>
  // ARITHMETIC-NEXT: dense<[66, 2]> : tensor<2xui8>
  %5 = "onnx.Relu"(%x) : (tensor<3xi8>) -> tensor<*xi8>
  // ARITHMETIC-NEXT: dense<[127, 0, 7]> : tensor<3xi8>
  %6 = "onnx.Relu"(%f) : (tensor<4xf32>) -> tensor<*xf32>
  // ARITHMETIC-NEXT: dense<[0.0, 0x7FC00000, 0.0, 0x7F800000]> : tensor<4xf32> // 0.0, nan, 0.0, inf
  onnx.Return %0, %1, %2, %3, %4, %5, %6 : tensor<*xi32>, tensor<*xi32>, tensor<*xi8>, tensor<*xi8>, tensor<*xui8>, tensor<*xi8>, tensor<*xf32>
}

// RUN: isomer run %s --function=matmul | FileCheck %s --match-full-lines --check-prefix=MATMUL
func.func @matmul() -> (tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xf32>, tensor<*xf32>) {
  %v = onnx.Constant dense<[1, 2]> : tensor<2xi32>
  %m = onnx.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %rows = onnx.Constant dense<[[[[1, 0]]], [[[0, 1]]]]> : tensor<2x1x1x2xi32>
  %columns = onnx.Constant dense<[[[1], [2]], [[3], [4]], [[5], [6]]]> : tensor<3x2x1xi32>
  %wide = onnx.Constant dense<> : tensor<1x0xf32>
  %tall = onnx.Constant dense<> : tensor<0x2xf32>
  %big = onnx.Constant dense<[1.0e8, 1.0, -1.0e8]> : tensor<3xf32>
  %ones = onnx.Constant dense<1.0> : tensor<3xf32>
  %0 = "onnx.MatMul"(%v, %v) : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi32>
  // MATMUL: dense<5> : tensor<i32>
  %1 = "onnx.MatMul"(%v, %m) : (tensor<2xi32>, tensor<2x3xi32>) -> tensor<*xi32>
  // MATMUL-NEXT: dense<[9, 12, 15]> : tensor<3xi32>
  %2 = "onnx.MatMul"(%rows, %v) : (tensor<2x1x1x2xi32>, tensor<2xi32>) -> tensor<*xi32>
  // MATMUL-NEXT{LITERAL}: dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %3 = "onnx.MatMul"(%rows, %columns) : (tensor<2x1x1x2xi32>, tensor<3x2x1xi32>) -> tensor<*xi32>
  // MATMUL-NEXT{LITERAL}: dense<[[[[1]], [[3]], [[5]]], [[[2]], [[4]], [[6]]]]> : tensor<2x3x1x1xi32>
  %4 = "onnx.MatMul"(%wide, %tall) : (tensor<1x0xf32>, tensor<0x2xf32>) -> tensor<*xf32>
  // MATMUL-NEXT: dense<0.0> : tensor<1x2xf32>
  %5 = "onnx.MatMul"(%big, %ones) : (tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  // MATMUL-NEXT: dense<0.0> : tensor<f32>
  onnx.Return %0, %1, %2, %3, %4, %5 : tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xf32>, tensor<*xf32>
}

// RUN: isomer run %s --function=gemm | FileCheck %s --match-full-lines --check-prefix=GEMM
func.func @gemm() -> (tensor<*xi32>, tensor<*xf32>, tensor<*xf32>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %m = onnx.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %column = onnx.Constant dense<[[100], [200]]> : tensor<2x1xi32>
  %zero = onnx.Constant dense<0.0> : tensor<1x1xf32>
  %inf = onnx.Constant dense<0x7F800000> : tensor<f32>
  %0 = "onnx.Gemm"(%m, %m, %column) {alpha = 2.0 : f32, beta = -1.0 : f32, transA = 2 : si64} : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x1xi32>) -> tensor<*xi32>
  // GEMM{LITERAL}: dense<[[-80, -72], [-172, -160]]> : tensor<2x2xi32>
  %1 = "onnx.Gemm"(%zero, %zero, %none) {alpha = -1.0 : f32} : (tensor<1x1xf32>, tensor<1x1xf32>, none) -> tensor<*xf32>
  // GEMM-NEXT: dense<-0.0> : tensor<1x1xf32>
  %2 = "onnx.Gemm"(%zero, %zero, %inf) {beta = 0.0 : f32} : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<f32>) -> tensor<*xf32>
  // GEMM-NEXT: dense<0x{{[7F]}}FC00000> : tensor<1x1xf32> // nan
  onnx.Return %0, %1, %2 : tensor<*xi32>, tensor<*xf32>, tensor<*xf32>
}

// RUN: isomer run %s --function=constants | FileCheck %s --match-full-lines --check-prefix=CONSTANTS
func.func @constants() -> (tensor<*xf32>, tensor<*xf32>, tensor<*xi64>, tensor<*xi64>, tensor<?xi64>, tensor<*xi64>) {
  %0 = "onnx.Constant"() {value_float = 1.5 : f32} : () -> tensor<*xf32>
  // CONSTANTS: dense<1.5> : tensor<f32>
  %1 = "onnx.Constant"() {value_floats = [1.0 : f32, 2.0 : f32]} : () -> tensor<*xf32>
  // CONSTANTS-NEXT: dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "onnx.Constant"() {value_int = -3 : si64} : () -> tensor<*xi64>
  // CONSTANTS-NEXT: dense<-3> : tensor<i64>
  %3 = "onnx.Constant"() {value_ints = [4, 5]} : () -> tensor<*xi64>
  // CONSTANTS-NEXT: dense<[4, 5]> : tensor<2xi64>
  %4 = "onnx.Constant"() {value = [0, 2]} : () -> tensor<?xi64>
  // CONSTANTS-NEXT: dense<[0, 2]> : tensor<2xi64>
  %5 = "onnx.Constant"() {sparse_value = sparse<[[1]], [7]> : tensor<3xi64>} : () -> tensor<*xi64>
  // CONSTANTS-NEXT: dense<[0, 7, 0]> : tensor<3xi64>
  onnx.Return %0, %1, %2, %3, %4, %5 : tensor<*xf32>, tensor<*xf32>, tensor<*xi64>, tensor<*xi64>, tensor<?xi64>, tensor<*xi64>
}

// RUN: isomer run %s --function=reshape | FileCheck %s --match-full-lines --check-prefix=RESHAPE
func.func @reshape() -> (tensor<*xi8>, tensor<*xi8>) {
  %one = onnx.Constant dense<[[7]]> : tensor<1x1xi8>
  %nothing = onnx.Constant dense<> : tensor<0xi64>
  %empty = onnx.Constant dense<> : tensor<0x3xi8>
  %shape = onnx.Constant dense<[3, -1]> : tensor<2xi64>
  %0 = "onnx.Reshape"(%one, %nothing) : (tensor<1x1xi8>, tensor<0xi64>) -> tensor<*xi8>
  // RESHAPE: dense<7> : tensor<i8>
  %1 = "onnx.Reshape"(%empty, %shape) : (tensor<0x3xi8>, tensor<2xi64>) -> tensor<*xi8>
  // RESHAPE-NEXT: dense<> : tensor<3x0xi8>
  onnx.Return %0, %1 : tensor<*xi8>, tensor<*xi8>
}

// RUN: isomer run %s --function=slice | FileCheck %s --match-full-lines --check-prefix=SLICE
func.func @slice() -> (tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<[1, 2, 3, 4, 5]> : tensor<5xi8>
  %empty = onnx.Constant dense<> : tensor<0xi8>
  %least = onnx.Constant dense<-9223372036854775808> : tensor<1xi64>
  %most = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %back = onnx.Constant dense<-2> : tensor<1xi64>
  %m = onnx.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %one = onnx.Constant dense<1> : tensor<1xi32>
  %last = onnx.Constant dense<-1> : tensor<1xi32>
  %0 = "onnx.Slice"(%x, %most, %least, %none, %back) : (tensor<5xi8>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<*xi8>
  // SLICE: dense<[5, 3, 1]> : tensor<3xi8>
  %1 = "onnx.Slice"(%x, %least, %most, %none, %most) : (tensor<5xi8>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<*xi8>
  // SLICE-NEXT: dense<1> : tensor<1xi8>
  %2 = "onnx.Slice"(%x, %most, %least, %none, %least) : (tensor<5xi8>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<*xi8>
  // SLICE-NEXT: dense<5> : tensor<1xi8>
  %3 = "onnx.Slice"(%x, %most, %back, %none, %none) : (tensor<5xi8>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<*xi8>
  // SLICE-NEXT: dense<> : tensor<0xi8>
  %4 = "onnx.Slice"(%empty, %most, %least, %none, %back) : (tensor<0xi8>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<*xi8>
  // SLICE-NEXT: dense<> : tensor<0xi8>
  %5 = "onnx.Slice"(%m, %one, %last, %last, %none) : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, none) -> tensor<*xi8>
  // SLICE-NEXT{LITERAL}: dense<[[2], [5]]> : tensor<2x1xi8>
  onnx.Return %0, %1, %2, %3, %4, %5 : tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>
}

// RUN: isomer run %s --function=pad | FileCheck %s --match-full-lines --check-prefix=PAD
func.func @pad() -> (tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<[1, 2, 3]> : tensor<3xi8>
  %single = onnx.Constant dense<9> : tensor<1xi8>
  %far = onnx.Constant dense<[5, 2]> : tensor<2xi64>
  %shift = onnx.Constant dense<[-1, 2]> : tensor<2xi64>
  %m = onnx.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %last = onnx.Constant dense<-1> : tensor<1xi32>
  %0 = "onnx.Pad"(%x, %shift, %none, %none) : (tensor<3xi8>, tensor<2xi64>, none, none) -> tensor<*xi8>
  // PAD: dense<[2, 3, 0, 0]> : tensor<4xi8>
  %1 = "onnx.Pad"(%x, %shift, %none, %none) {mode = "edge"} : (tensor<3xi8>, tensor<2xi64>, none, none) -> tensor<*xi8>
  // PAD-NEXT: dense<[2, 3, 3, 3]> : tensor<4xi8>
  %2 = "onnx.Pad"(%x, %far, %none, %none) {mode = "reflect"} : (tensor<3xi8>, tensor<2xi64>, none, none) -> tensor<*xi8>
  // PAD-NEXT: dense<[2, 1, 2, 3, 2, 1, 2, 3, 2, 1]> : tensor<10xi8>
  %3 = "onnx.Pad"(%single, %far, %none, %none) {mode = "reflect"} : (tensor<1xi8>, tensor<2xi64>, none, none) -> tensor<*xi8>
  // PAD-NEXT: dense<9> : tensor<8xi8>
  %4 = "onnx.Pad"(%x, %far, %none, %none) {mode = "wrap"} : (tensor<3xi8>, tensor<2xi64>, none, none) -> tensor<*xi8>
  // PAD-NEXT: dense<[2, 3, 1, 2, 3, 1, 2, 3, 1, 2]> : tensor<10xi8>
  %5 = "onnx.Pad"(%m, %shift, %single, %last) : (tensor<2x2xi8>, tensor<2xi64>, tensor<1xi8>, tensor<1xi32>) -> tensor<*xi8>
  // PAD-NEXT{LITERAL}: dense<[[2, 9, 9], [4, 9, 9]]> : tensor<2x3xi8>
  %6 = "onnx.PadConstantValue"(%x, %shift) {constant_value = -4.0 : f32} : (tensor<3xi8>, tensor<2xi64>) -> tensor<*xi8>
  // PAD-NEXT: dense<[2, 3, -4, -4]> : tensor<4xi8>
  onnx.Return %0, %1, %2, %3, %4, %5, %6 : tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>, tensor<*xi8>
}

// RUN: exits 3 isomer run %s --function=division_overflows 2>&1 | FileCheck %s --check-prefix=DIVISION-OVERFLOWS
// DIVISION-OVERFLOWS: undefined on this input: the quotient overflows
func.func @division_overflows() {
  %x = onnx.Constant dense<-128> : tensor<i8>
  %y = onnx.Constant dense<-1> : tensor<i8>
  %0 = "onnx.Div"(%x, %y) : (tensor<i8>, tensor<i8>) -> tensor<*xi8>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=bias_stretches_product 2>&1 | FileCheck %s --check-prefix=BIAS-STRETCHES-PRODUCT
// BIAS-STRETCHES-PRODUCT: undefined on this input: the bias cannot be broadcast
func.func @bias_stretches_product() {
  %x = onnx.Constant dense<1.0> : tensor<1x1xf32>
  %c = onnx.Constant dense<1.0> : tensor<2xf32>
  %vague = "onnx.Identity"(%c) : (tensor<2xf32>) -> tensor<*xf32>
  %0 = "onnx.Gemm"(%x, %x, %vague) : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<*xf32>) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=hidden_rank 2>&1 | FileCheck %s --check-prefix=HIDDEN-RANK
// HIDDEN-RANK: undefined on this input: a factor is not a matrix
func.func @hidden_rank() {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<1.0> : tensor<2xf32>
  %vague = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %0 = "onnx.Gemm"(%vague, %vague, %none) : (tensor<*xf32>, tensor<*xf32>, none) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=inner_extent_of_one 2>&1 | FileCheck %s --check-prefix=INNER-EXTENT-OF-ONE
// INNER-EXTENT-OF-ONE: undefined on this input: the inner extents differ
func.func @inner_extent_of_one() {
  %x = onnx.Constant dense<1.0> : tensor<1xf32>
  %y = onnx.Constant dense<1.0> : tensor<2xf32>
  %vague = "onnx.Identity"(%x) : (tensor<1xf32>) -> tensor<*xf32>
  %0 = "onnx.MatMul"(%vague, %y) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=two_inferred 2>&1 | FileCheck %s --check-prefix=TWO-INFERRED
// TWO-INFERRED: undefined on this input: the shape has -1 twice
func.func @two_inferred() {
  %x = onnx.Constant dense<1.0> : tensor<1xf32>
  %shape = onnx.Constant dense<-1> : tensor<2xi64>
  %0 = "onnx.Reshape"(%x, %shape) : (tensor<1xf32>, tensor<2xi64>) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=inferred_beside_zero 2>&1 | FileCheck %s --check-prefix=INFERRED-BESIDE-ZERO
// INFERRED-BESIDE-ZERO: undefined on this input: the -1 in the shape cannot be inferred
func.func @inferred_beside_zero() {
  %x = onnx.Constant dense<> : tensor<0xf32>
  %shape = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %0 = "onnx.Reshape"(%x, %shape) {allowzero = 1 : si64} : (tensor<0xf32>, tensor<2xi64>) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=repeated_axis 2>&1 | FileCheck %s --check-prefix=REPEATED-AXIS
// REPEATED-AXIS: undefined on this input: an axis is listed twice
func.func @repeated_axis() {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<1.0> : tensor<2x2xf32>
  %list = onnx.Constant dense<[1, -1]> : tensor<2xi64>
  %0 = "onnx.Slice"(%x, %list, %list, %list, %none) : (tensor<2x2xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, none) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=zero_step 2>&1 | FileCheck %s --check-prefix=ZERO-STEP
// ZERO-STEP: undefined on this input: a step is 0
func.func @zero_step() {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<1.0> : tensor<2xf32>
  %zero = onnx.Constant dense<0> : tensor<1xi64>
  %0 = "onnx.Slice"(%x, %zero, %zero, %none, %zero) : (tensor<2xf32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return
}

// RUN: exits 3 isomer run %s --function=empty_edge 2>&1 | FileCheck %s --check-prefix=EMPTY-EDGE
// EMPTY-EDGE: undefined on this input: there is no element to repeat
func.func @empty_edge() {
  %none = "onnx.NoValue"() {value} : () -> none
  %x = onnx.Constant dense<> : tensor<0xf32>
  %pads = onnx.Constant dense<1> : tensor<2xi64>
  %0 = "onnx.Pad"(%x, %pads, %none, %none) {mode = "edge"} : (tensor<0xf32>, tensor<2xi64>, none, none) -> tensor<*xf32>
  onnx.Return
}

// A dynamic extent of 1 is stretched, and onnx.Return holds a value to the type
// of its function.
// RUN: isomer run %s --function=dynamic --input='dense<10> : tensor<1xi32>' --input='dense<[1, 2]> : tensor<2xi32>' --input=unit \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=DYNAMIC
// DYNAMIC: dense<[11, 12]> : tensor<2xi32>
// RUN: exits 3 isomer run %s --function=dynamic --input='dense<1> : tensor<3xi32>' --input='dense<1> : tensor<3xi32>' --input=unit 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNDECLARED
// UNDECLARED: undefined on this input: an extent is not the declared one
func.func @dynamic(%x: tensor<?xi32>, %y: tensor<?xi32>, %unused: none) -> tensor<2xi32> {
  %r = "onnx.Add"(%x, %y) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %r : tensor<?xi32>
}
