// Runs make the usual choices, so they agree on most of these pairs.

// RUN: split-file %s %t
// RUN: exits 1 isomer check %t/before.mlir %t/after.mlir | FileCheck %s

// An overflow may give anything.
// CHECK: @clamp_dropped is unknown: AFTER has float freedom

// CHECK: @either_zero is unknown: AFTER has float freedom

// CHECK: @inexact_rounding is unknown: AFTER has float freedom

// CHECK: @za_dropped is unknown: AFTER drops the attribute arm_inout_za

// No freedom of BEFORE covers these.
// CHECK: @saturation is different

// CHECK: @zero_factor is different

// CHECK: @infinite_term is different

// But it does cover these.
// CHECK: @casts_cancelled is tested

// CHECK: @exponentials_joined is tested

//--- before.mlir
func.func @clamp_dropped(%arg0: f32) -> f8E4M3FN {
  %cst = arith.constant 4.480000e+02 : f32
  %cst_0 = arith.constant -4.480000e+02 : f32
  %0 = arith.minimumf %arg0, %cst : f32
  %1 = arith.maximumf %0, %cst_0 : f32
  %2 = arith.truncf %1 : f32 to f8E4M3FN
  return %2 : f8E4M3FN
}

// -----

func.func @either_zero(%arg0: vector<4xf32>) -> f32 {
  %0 = vector.reduction <maximumf>, %arg0 : vector<4xf32> into f32
  return %0 : f32
}

// -----

func.func @inexact_rounding(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}

// -----

func.func @za_dropped(%arg0: vector<[4]xf32>, %arg1: memref<?x?xf32>) attributes {arm_inout_za, arm_streaming} {
  %c0 = arith.constant 0 : index
  %0 = arm_sme.outerproduct %arg0, %arg0 : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %0, %arg1[%c0, %c0] : memref<?x?xf32>, vector<[4]x[4]xf32>
  return
}

// -----

func.func @saturation(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<301> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = "tosa.const"() <{values = dense<8> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = false} : (tensor<4xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}

// -----

func.func @zero_factor(%arg0: vector<4xf32>) -> f32 {
  %0 = vector.reduction <mul>, %arg0 : vector<4xf32> into f32
  return %0 : f32
}

// -----

func.func @infinite_term(%arg0: vector<3xf32>) -> f32 {
  %0 = vector.reduction <add>, %arg0 : vector<3xf32> into f32
  return %0 : f32
}

// -----

func.func @casts_cancelled(%arg0: f32) -> f32 {
  %0 = arith.truncf %arg0 fastmath<contract> : f32 to bf16
  %1 = arith.extf %0 fastmath<contract> : bf16 to f32
  return %1 : f32
}

// -----

func.func @exponentials_joined(%arg0: f32, %arg1: f32) -> f32 {
  %0 = math.exp %arg0 fastmath<reassoc> : f32
  %1 = math.exp %arg1 fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
  return %2 : f32
}

//--- after.mlir
func.func @clamp_dropped(%arg0: f32) -> f8E4M3FN {
  %0 = arith.truncf %arg0 : f32 to f8E4M3FN
  return %0 : f8E4M3FN
}

// -----

func.func @either_zero(%arg0: vector<4xf32>) -> f32 {
  %0 = vector.reduction <maxnumf>, %arg0 : vector<4xf32> into f32
  %1 = arith.cmpf uno, %arg0, %arg0 : vector<4xf32>
  %2 = vector.reduction <or>, %1 : vector<4xi1> into i1
  %cst = arith.constant 0x7FC00000 : f32
  %3 = arith.select %2, %cst, %0 : f32
  return %3 : f32
}

// -----

func.func @inexact_rounding(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}

// -----

func.func @za_dropped(%arg0: vector<[4]xf32>, %arg1: memref<?x?xf32>) attributes {arm_streaming} {
  %c0 = arith.constant 0 : index
  %0 = arm_sme.outerproduct %arg0, %arg0 : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %0, %arg1[%c0, %c0] : memref<?x?xf32>, vector<[4]x[4]xf32>
  return
}

// -----

func.func @saturation(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %cst = arith.constant dense<301> : tensor<4xi32>
  %cst_0 = arith.constant dense<128> : tensor<4xi32>
  %cst_1 = arith.constant dense<8> : tensor<4xi32>
  %0 = arith.muli %arg0, %cst : tensor<4xi32>
  %1 = arith.addi %0, %cst_0 : tensor<4xi32>
  %2 = arith.shrsi %1, %cst_1 : tensor<4xi32>
  %cst_2 = arith.constant dense<-128> : tensor<4xi32>
  %cst_3 = arith.constant dense<127> : tensor<4xi32>
  %3 = arith.maxsi %2, %cst_2 : tensor<4xi32>
  %4 = arith.minsi %3, %cst_3 : tensor<4xi32>
  %5 = arith.trunci %4 : tensor<4xi32> to tensor<4xi8>
  return %5 : tensor<4xi8>
}

// -----

func.func @zero_factor(%arg0: vector<4xf32>) -> f32 {
  %cst = arith.constant dense<0.000000e+00> : vector<4xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : vector<4xf32>
  %0 = arith.cmpf oeq, %arg0, %cst : vector<4xf32>
  %1 = arith.select %0, %cst_0, %arg0 : vector<4xi1>, vector<4xf32>
  %2 = vector.reduction <mul>, %1 : vector<4xf32> into f32
  return %2 : f32
}

// -----

func.func @infinite_term(%arg0: vector<3xf32>) -> f32 {
  %0:3 = vector.to_elements %arg0 : vector<3xf32>
  %1 = arith.addf %0#0, %0#1 : f32
  %2 = arith.subf %1, %0#0 : f32
  %3 = arith.subf %2, %0#1 : f32
  %4 = arith.subf %0#2, %3 : f32
  %5 = arith.addf %1, %4 : f32
  return %5 : f32
}

// -----

func.func @casts_cancelled(%arg0: f32) -> f32 {
  return %arg0 : f32
}

// -----

func.func @exponentials_joined(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = math.exp %0 fastmath<reassoc> : f32
  return %1 : f32
}
