#include "Probe.h"

#include <gtest/gtest.h>

using namespace probe;

TEST(Predicates, FormsOfLists) {
  for (const char *list :
       {"array<i8: 1, 0>", "array<i16: 1, 0>", "array<i32: 1, 0>",
        "array<i64: 1, 0>", "array<i1: true, false>", "[1 : si64, 0 : ui8]",
        "dense<[1, 0]> : tensor<2xindex>", "dense<[1, 0]> : tensor<2xi128>",
        "dense<[true, false]> : tensor<2xi1>"})
    expect("GetI64ArrayAttr", {{"[1, 0]", {list}}});
  expect("GetI64ArrayAttr",
         {{"[255, 255]", {"dense<255> : tensor<2xui8>"}},
          {"[-1, -1]", {"dense<255> : tensor<2xi8>"}},
          {"[]", {"dense<3> : tensor<0xi8>"}},
          {"null", {"dense<18446744073709551615> : tensor<1xui64>"}},
          {"null", {"dense<1> : tensor<1099511627776xi8>"}},
          {"null", {"dense<1> : tensor<1x2xi8>"}},
          {"null", {"dense<1.0> : tensor<2xf32>"}},
          {"null", {"array<f32: 1.0>"}},
          {"null", {"[1, 2.0]"}},
          {"null", {sparseInts}},
          {"null", {resourceInts}},
          {"null", {}}});
  expect("GetI64ArrayAttr of operands", {{"[1, 0]", {"%swap"}},
                                         {"[0, 1]", {"%shape"}},
                                         {"[]", {"%empty_shape"}},
                                         {"null", {"%sparse"}},
                                         {"null", {"%poison"}},
                                         {"null", {"!tosa.shape<0>"}},
                                         {"null", {"none"}}});
  expect("GetDenseI32ArrayAttr",
         {{"array<i32: -2147483648>", {"[-2147483648]"}},
          {"null", {"[2147483648]"}},
          {"null", {}}});
  expect("IsIntList<32>", {{"true", {"[-2147483648]"}},
                           {"false", {"[2147483648]"}},
                           {"false", {}}});
}

TEST(Predicates, Entries) {
  expect("IsAllOnesConstant",
         {{"true", {"dense<1> : tensor<2x1099511627776xi64>"}},
          {"true", {"dense<true> : tensor<2xi1>"}},
          {"true", {"[]"}},
          {"false", {"array<i64: 1, 4294967297>"}},
          {"false", {"dense<1.0> : tensor<2xf32>"}},
          {"false", {resourceInts}},
          {"false", {}}});
  expect("IsAllOnesConstant of operands",
         {{"true", {"%ones"}}, {"false", {"%swap"}}, {"false", {"none"}}});
  expect("HasNonNegativeValues",
         {{"true", {"dense<[200, 0]> : tensor<2xui8>"}},
          {"true", {"dense<true> : tensor<2xi1>"}},
          {"true", {"dense<18446744073709551617> : tensor<2xi128>"}},
          {"true", {"array<i32>"}},
          {"false", {"dense<[200, 0]> : tensor<2xi8>"}},
          {"false", {sparseInts}},
          {"false", {}}});
  expect("HasNonNegativeValues of operands",
         {{"true", {"%empty_shape"}}, {"false", {"tensor<2xui8>"}}});
}

TEST(Predicates, Offsets) {
  std::string greatest = "[9223372036854775807]";
  expect("GetOffSet",
         {{"dense<[4294967295, -1]> : tensor<2xi64>",
           {"array<i32: -2147483648, 3>", "array<i32: 2147483647, 2>"}},
          {"null", {"[-1]", greatest}},
          {"null", {"[0]", "[1, 2]"}},
          {"null", {"[0]"}}});
  expect("GetOffSet of operands",
         {{"dense<[1, 0]> : tensor<2xi64>", {"%shape", "%ones"}},
          {"null", {"%shape", "tensor<2xi64>"}}});
  expect("HasOffset", {{"true", {"[3]", "[2]"}},
                       {"false", {"[-1]", greatest}},
                       {"false", {"[0]", "[1, 2]"}}});
  expect("HasNonNegativeOffset", {{"true", {"[1, 2]", "[1, 3]"}},
                                  {"false", {"[1, 2]", "[3, 1]"}},
                                  {"false", {greatest, "[-2]"}},
                                  {"false", {"[0]", "[1, 2]"}},
                                  {"false", {}}});
  expect("HasOffsetAtLeast<1>",
         {{"true", {"[1, 2]", "[2, 3]"}}, {"false", {"[1, 2]", "[1, 3]"}}});
}

TEST(Predicates, KindsOfPermutations) {
  expect("IsTransposeNoop", {{"true", {"array<i32: 0, 1, 2>"}},
                             {"true", {"[-2, -1]"}},
                             {"true", {"[]"}},
                             {"false", {"[1, 0]"}},
                             {"false", {"[0, 2]"}},
                             {"false", {"[0, 4294967297]"}},
                             {"false", {"[-9223372036854775808]"}},
                             {"false", {}}});
  expect("IsTransposeNoop of operands",
         {{"true", {"%shape"}}, {"false", {"tensor<2xi32>"}}});
  expect("AreLastTwoDimsTransposed", {{"true", {"[1, 0]"}},
                                      {"true", {"[0, -1, -2]"}},
                                      {"false", {"[1, 0, 3, 2]"}},
                                      {"false", {"[0, 1]"}},
                                      {"false", {"[0]"}},
                                      {"false", {"[]"}},
                                      {"false", {}}});
  expect("AreLastTwoDimsTransposed of operands",
         {{"true", {"%swap"}}, {"false", {"%foldable"}}});
  expect("IsPermutationOf", {{"true", {"tensor<2x?xf32>", "[-1, 0]"}},
                             {"false", {"tensor<2x?xf32>", "[0, -2]"}},
                             {"false", {"tensor<2xf32>", "[1, 0]"}},
                             {"false", {"tensor<*xf32>", "[]"}}});
  expect("IsTransposeTrivial", {{"true", {"tensor<2x1x3xf32>", "[1, 0, 2]"}},
                                {"true", {"tensor<?x1x?xf32>", "[0, -1, 1]"}},
                                {"false", {"tensor<2x1x3xf32>", "[2, 1, 0]"}},
                                {"false", {"tensor<?x2xf32>", "[1, 0]"}},
                                {"false", {"tensor<1x1xf32>", "[0, 0]"}},
                                {"false", {"tensor<1x1xf32>", "[0, 2]"}},
                                {"false", {"tensor<1x1xf32>", "[0]"}},
                                {"false", {"tensor<*xf32>", "[]"}},
                                {"false", {"tensor<1x1xf32>"}}});
  expect("IsTransposeTrivial of operands",
         {{"true", {"tensor<1x3xf32>", "%swap"}},
          {"false", {"tensor<1x3xf32>", "tensor<2xi32>"}}});
}

TEST(Predicates, Composition) {
  expect("RemapPermutation",
         {{"dense<[1, 2, 0]> : tensor<3xi64>", {"[1, 0, 2]", "[0, 2, 1]"}},
          {"dense<[2, 0, 1]> : tensor<3xi64>", {"[0, -1, 1]", "[-2, 0, 2]"}},
          {"null", {"[1, 0]", "[0, 2, 1]"}},
          {"null", {"[1, 0]", "[0, 5]"}},
          {"null", {"[1, 0]"}}});
  expect("RemapPermutation of operands",
         {{"dense<[0, 1]> : tensor<2xi64>", {"%swap", "%swap"}},
          {"null", {"tensor<2xi32>", "%swap"}},
          {"null", {"%swap", "tensor<2xi32>"}}});
  expect("CanRemapPermutation", {{"true", {"[1, 0]", "array<i32: 0, 1>"}},
                                 {"false", {"[1, 0]", "[0]"}},
                                 {"false", {"[1, 1]", "[0, 1]"}}});
}

TEST(Predicates, TransposedTypes) {
  expect(
      "GetTransposedType",
      {{"tensor<?x4x2xi8>", {"tensor<2x?x4xi8>", "[1, -1, 0]"}},
       {"tensor<3x4x2x!quant.uniform<i8:f32:2, {5.000000e-01,2.000000e+00}>>",
        {"tensor<2x3x4x!quant.uniform<i8:f32:0, {0.5, 2.0}>>", "[1, 2, 0]"}},
       {"null", {"tensor<2x3xi8>", "[1, 1]"}},
       {"null", {"tensor<2x3xi8>"}}});
  for (const char *name :
       {"GetTransposedType<{1, 0}>", "TransposeFCLastTwoDims"})
    expect(
        name,
        {{"tensor<3x?xf32>", {"tensor<?x3xf32>"}},
         {"tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.000000e+00}>>",
          {perAxis}},
         {"null", {perBlock}},
         {"null", {"tensor<3xf32>"}},
         {"null", {"tensor<*xf32>"}},
         {"null", {"none"}}});
  expect("TransposeFCLastTwoDims",
         {{"tensor<2x4x3xf32>", {"tensor<2x3x4xf32>"}}});
}

TEST(Predicates, ReshapesAsTransposes) {
  expect("IsReshapeEquivalentToTranspose",
         {{"true", {"tensor<1x4x1x3xf32>", "tensor<4x1x3x1xf32>"}},
          {"true", {"tensor<?x1x3xf32>", "tensor<1x?x3xf32>"}},
          {"false", {"tensor<?x?xf32>", "tensor<?x?xf32>"}},
          {"false", {"tensor<?x0xf32>", "tensor<?x0xf32>"}},
          {"false", {"tensor<2x3xf32>", "tensor<3x2xf32>"}},
          {"false", {"tensor<1x3xf32>", "tensor<3xf32>"}},
          {"false", {"tensor<*xf32>", "tensor<f32>"}},
          {"false", {"none", "none"}}});
  expect("GetPermutationFromTrivialReshape",
         {{"dense<[1, 0, 3, 2]> : tensor<4xi64>",
           {"tensor<1x4x1x3xf32>", "tensor<4x1x3x1xf32>"}},
          {"dense<[1, 2, 0]> : tensor<3xi64>",
           {"tensor<1x4x3xf32>", "tensor<4x3x1xf32>"}},
          {"null", {"tensor<1x4xf32>", "tensor<2x2xf32>"}},
          {"null", {"tensor<1x4xf32>", "tensor<*xf32>"}}});
  expect("HaveSameUnitCount",
         {{"true", {"tensor<2x3xf32>", "tensor<?x?xf32>"}},
          {"false", {"tensor<1x4xf32>", "tensor<2x2xf32>"}},
          {"false", {"tensor<4xf32>", "tensor<2x2xf32>"}}});
}
