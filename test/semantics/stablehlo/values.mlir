// StableHLO, on values worked out from its specification. Each function asserts
// its own results, so `run` fails if one is wrong.

// RUN: isomer run %s --function=elementwise
// RUN: isomer run %s --function=movement
// RUN: isomer run %s --function=indexing
// RUN: isomer run %s --function=reductions
// RUN: isomer run %s --function=products
// RUN: isomer run %s --function=control
// RUN: isomer run %s --function=quantized
// RUN: sed 's/dense<.-3, 3, -64.>/dense<[-4, 3, -64]>/' %s | exits 3 isomer run - --function=elementwise 2>&1 | grep aborts
// RUN: sed 's/dense<.0.5, 0.7310586.>/dense<[0.5, 0.7313]>/' %s | exits 3 isomer run - --function=elementwise 2>&1 | grep aborts

!i = tensor<i32>
!b = tensor<i1>
!bytes = tensor<3xi8>
!floats = tensor<2xf32>
!list = tensor<4xi32>
!grid = tensor<2x3xi32>

func.func @elementwise() {
  %x = arith.constant dense<[-7, 7, -128]> : !bytes
  %y = arith.constant dense<2> : !bytes
  %0 = "stablehlo.divide"(%x, %y) : (!bytes, !bytes) -> !bytes
  "check.expect_eq_const"(%0) {value = dense<[-3, 3, -64]> : !bytes} : (!bytes) -> ()
  %1 = "stablehlo.remainder"(%x, %y) : (!bytes, !bytes) -> !bytes
  "check.expect_eq_const"(%1) {value = dense<[-1, 1, 0]> : !bytes} : (!bytes) -> ()
  %2 = "stablehlo.power"(%x, %y) : (!bytes, !bytes) -> !bytes
  "check.expect_eq_const"(%2) {value = dense<[49, 49, 0]> : !bytes} : (!bytes) -> ()
  %3 = "stablehlo.shift_right_logical"(%x, %y) : (!bytes, !bytes) -> !bytes
  "check.expect_eq_const"(%3) {value = dense<[62, 1, 32]> : !bytes} : (!bytes) -> ()
  %4 = "stablehlo.shift_right_arithmetic"(%x, %x) : (!bytes, !bytes) -> !bytes
  "check.expect_eq_const"(%4) {value = dense<[-1, 0, -1]> : !bytes} : (!bytes) -> ()
  %5 = "stablehlo.convert"(%y) : (!bytes) -> tensor<3xi1>
  "check.expect_eq_const"(%5) {value = dense<true> : tensor<3xi1>} : (tensor<3xi1>) -> ()
  %6 = "stablehlo.add"(%5, %5) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  "check.expect_eq"(%6, %5) : (tensor<3xi1>, tensor<3xi1>) -> ()

  %zeros = arith.constant dense<[-0.0, 0.0]> : !floats
  %f = arith.constant dense<[0.0, 1.0]> : !floats
  %7 = "stablehlo.compare"(%zeros, %f) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (!floats, !floats) -> tensor<2xi1>
  "check.expect_eq_const"(%7) {value = dense<[false, true]> : tensor<2xi1>} : (tensor<2xi1>) -> ()
  %8 = "stablehlo.compare"(%zeros, %f) <{comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type TOTALORDER>}> : (!floats, !floats) -> tensor<2xi1>
  "check.expect_eq_const"(%8) {value = dense<true> : tensor<2xi1>} : (tensor<2xi1>) -> ()
  %9 = "stablehlo.logistic"(%f) : (!floats) -> !floats
  "check.expect_almost_eq_const"(%9) {value = dense<[0.5, 0.7310586]> : !floats} : (!floats) -> ()
  %halves = arith.constant dense<[2.5, -70000.0]> : !floats
  %10 = "stablehlo.round_nearest_afz"(%halves) : (!floats) -> !floats
  "check.expect_eq_const"(%10) {value = dense<[3.0, -70000.0]> : !floats} : (!floats) -> ()
  %11 = "stablehlo.reduce_precision"(%halves) <{exponent_bits = 5 : i32, mantissa_bits = 1 : i32}> : (!floats) -> !floats
  "check.expect_eq_const"(%11) {value = dense<[2.0, 0xFF800000]> : !floats} : (!floats) -> ()
  %12 = "chlo.next_after"(%f, %halves) : (!floats, !floats) -> !floats
  "check.expect_eq_const"(%12) {value = dense<[0x00000001, 0x3F7FFFFF]> : !floats} : (!floats) -> ()
  return
}

func.func @movement() {
  %x = "stablehlo.constant"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : !grid}> : () -> !grid
  %nine = arith.constant dense<9> : !i
  %0 = "stablehlo.pad"(%x, %nine) <{edge_padding_low = array<i64: -1, 1>, edge_padding_high = array<i64: 0, -2>, interior_padding = array<i64: 0, 1>}> : (!grid, !i) -> tensor<1x4xi32>
  "check.expect_eq_const"(%0) {value = dense<[[9, 4, 9, 5]]> : tensor<1x4xi32>} : (tensor<1x4xi32>) -> ()
  %1 = "stablehlo.slice"(%x) <{start_indices = array<i64: 1, 0>, limit_indices = array<i64: 2, 3>, strides = array<i64: 1, 2>}> : (!grid) -> tensor<1x2xi32>
  "check.expect_eq_const"(%1) {value = dense<[[4, 6]]> : tensor<1x2xi32>} : (tensor<1x2xi32>) -> ()
  %2 = "stablehlo.broadcast_in_dim"(%1) <{broadcast_dimensions = array<i64: 1, 0>}> : (tensor<1x2xi32>) -> !grid
  "check.expect_eq_const"(%2) {value = dense<[[4, 4, 4], [6, 6, 6]]> : !grid} : (!grid) -> ()
  %3 = "stablehlo.iota"() <{iota_dimension = 1 : i64}> : () -> !grid
  %4 = "stablehlo.reverse"(%3) <{dimensions = array<i64: 1>}> : (!grid) -> !grid
  "check.expect_eq_const"(%4) {value = dense<[[2, 1, 0], [2, 1, 0]]> : !grid} : (!grid) -> ()
  %word = arith.constant dense<0x04030201> : !i
  %5 = "stablehlo.bitcast_convert"(%word) : (!i) -> tensor<4xi8>
  "check.expect_eq_const"(%5) {value = dense<[1, 2, 3, 4]> : tensor<4xi8>} : (tensor<4xi8>) -> ()
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %6 = "stablehlo.dynamic_reshape"(%x, %shape) : (!grid, tensor<2xi32>) -> tensor<?x?xi32>
  %7 = "stablehlo.transpose"(%6) <{permutation = array<i64: 1, 0>}> : (tensor<?x?xi32>) -> !grid
  "check.expect_eq_const"(%7) {value = dense<[[1, 3, 5], [2, 4, 6]]> : !grid} : (!grid) -> ()
  return
}

// A slice is moved inside its operand, but an update outside is dropped.
func.func @indexing() {
  %x = arith.constant dense<[10, 20, 30, 40]> : !list
  %far = arith.constant dense<7> : !i
  %0 = "stablehlo.dynamic_slice"(%x, %far) <{slice_sizes = array<i64: 2>}> : (!list, !i) -> tensor<2xi32>
  "check.expect_eq_const"(%0) {value = dense<[30, 40]> : tensor<2xi32>} : (tensor<2xi32>) -> ()
  %at = arith.constant dense<[-1, 3, 1, 1]> : !list
  %1 = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (!list, !list) -> tensor<2x4xi32>
  "check.expect_eq_const"(%1) {value = dense<[[10, 30, 20, 20], [20, 40, 30, 30]]> : tensor<2x4xi32>} : (tensor<2x4xi32>) -> ()
  %updates = arith.constant dense<[1, 2, 3, 4]> : !list
  %2 = "stablehlo.scatter"(%x, %at, %updates) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: !i, %new: !i):
    %sum = "stablehlo.add"(%old, %new) : (!i, !i) -> !i
    "stablehlo.return"(%sum) : (!i) -> ()
  }) : (!list, !list, !list) -> !list
  "check.expect_eq_const"(%2) {value = dense<[10, 27, 30, 42]> : !list} : (!list) -> ()
  %3:2 = "stablehlo.sort"(%at, %x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: !i, %b: !i, %c: !i, %d: !i):
    %first = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (!i, !i) -> !b
    "stablehlo.return"(%first) : (!b) -> ()
  }) : (!list, !list) -> (!list, !list)
  "check.expect_eq_const"(%3#1) {value = dense<[20, 30, 40, 10]> : !list} : (!list) -> ()
  return
}

func.func @reductions() {
  %x = arith.constant dense<[3, 8, 5, 1]> : !list
  %zero = arith.constant dense<0> : !i
  // The windows slide over 0 3 0 8 0 5 0 1.
  %0 = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 3>, padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: !i, %b: !i):
    %sum = "stablehlo.add"(%a, %b) : (!i, !i) -> !i
    "stablehlo.return"(%sum) : (!i) -> ()
  }) : (!list, !i) -> tensor<3xi32>
  "check.expect_eq_const"(%0) {value = dense<[8, 5, 1]> : tensor<3xi32>} : (tensor<3xi32>) -> ()
  %1 = "stablehlo.select_and_scatter"(%x, %0, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: !i, %b: !i):
    %keeps = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction GE>}> : (!i, !i) -> !b
    "stablehlo.return"(%keeps) : (!b) -> ()
  }, {
  ^bb0(%a: !i, %b: !i):
    %sum = "stablehlo.add"(%a, %b) : (!i, !i) -> !i
    "stablehlo.return"(%sum) : (!i) -> ()
  }) : (!list, tensor<3xi32>, !i) -> !list
  "check.expect_eq_const"(%1) {value = dense<[0, 13, 1, 0]> : !list} : (!list) -> ()
  return
}

func.func @products() {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !grid
  %0 = "stablehlo.dot_general"(%x, %x) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>}> : (!grid, !grid) -> tensor<3xi32>
  "check.expect_eq_const"(%0) {value = dense<[17, 29, 45]> : tensor<3xi32>} : (tensor<3xi32>) -> ()
  // Two groups, each with a reversed kernel.
  %image = "stablehlo.reshape"(%x) : (!grid) -> tensor<1x2x3xi32>
  %kernel = arith.constant dense<[[[1, 10]], [[100, 0]]]> : tensor<2x1x2xi32>
  %1 = "stablehlo.convolution"(%image, %kernel) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, window_reversal = array<i1: true>, feature_group_count = 2 : i64, batch_group_count = 1 : i64}> : (tensor<1x2x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x2xi32>
  "check.expect_eq_const"(%1) {value = dense<[[[12, 23], [500, 600]]]> : tensor<1x2x2xi32>} : (tensor<1x2x2xi32>) -> ()
  %square = arith.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %2 = "stablehlo.cholesky"(%square) <{lower = true}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  "check.expect_eq_const"(%2) {value = dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf32>} : (tensor<2x2xf32>) -> ()
  return
}

func.func private @double(%x: !i) -> !i {
  %0 = "stablehlo.add"(%x, %x) : (!i, !i) -> !i
  return %0 : !i
}

func.func @control() {
  %three = arith.constant dense<3> : !i
  %limit = arith.constant dense<20> : !i
  %0 = "stablehlo.while"(%three) ({
  ^bb0(%x: !i):
    %more = "stablehlo.compare"(%x, %limit) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (!i, !i) -> !b
    "stablehlo.return"(%more) : (!b) -> ()
  }, {
  ^bb0(%x: !i):
    %next = "stablehlo.composite"(%x) <{name = "my.double", decomposition = @double}> : (!i) -> !i
    "stablehlo.return"(%next) : (!i) -> ()
  }) : (!i) -> !i
  // There is no branch 3, so it takes the last.
  %1 = "stablehlo.case"(%three) ({
    "stablehlo.return"(%limit) : (!i) -> ()
  }, {
    "stablehlo.return"(%0) : (!i) -> ()
  }) : (!i) -> !i
  %pair = "stablehlo.tuple"(%three, %1) : (!i, !i) -> tuple<!i, !i>
  %2 = "stablehlo.get_tuple_element"(%pair) <{index = 1 : i32}> : (tuple<!i, !i>) -> !i
  "check.expect_eq_const"(%2) {value = dense<24> : !i} : (!i) -> ()
  return
}

!halves = tensor<2x!quant.uniform<i8:f32, 0.5:10>>
!twos = tensor<2x!quant.uniform<i8<-8:7>:f32, 2.0>>

func.func @quantized() {
  %x = arith.constant dense<[2.6, 100.0]> : !floats
  %0 = "stablehlo.uniform_quantize"(%x) : (!floats) -> !halves
  %1 = "stablehlo.uniform_dequantize"(%0) : (!halves) -> !floats
  "check.expect_eq_const"(%1) {value = dense<[2.5, 58.5]> : !floats} : (!floats) -> ()
  %2 = "stablehlo.add"(%0, %0) : (!halves, !halves) -> !twos
  %3 = "stablehlo.uniform_dequantize"(%2) : (!twos) -> !floats
  "check.expect_eq_const"(%3) {value = dense<[4.0, 14.0]> : !floats} : (!floats) -> ()
  return
}
