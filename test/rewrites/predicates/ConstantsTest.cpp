#include "Probe.h"

#include <gtest/gtest.h>

using namespace probe;

TEST(Predicates, ConstantLike) {
  for (const char *name : {"ConstantLikePred", "IsConstantLike"})
    expect(name, {{"true", {"%swap"}},
                  {"true", {"%shape"}},
                  {"true", {"%sparse"}},
                  {"false", {"%foldable"}},
                  {"false", {"tensor<2xi32>"}}});
  expect("NotConstantLike",
         {{"false", {"%swap"}}, {"true", {"%foldable"}}, {"true", {"none"}}});
  expect("IsConstantWith", {{"true", {"%swap"}},
                            {"false", {"%ones"}},
                            {"false", {"%poison"}},
                            {"false", {"tensor<2xi32>"}}});
  expect("GetConstantAttr",
         {{"dense<1> : tensor<2xi64>", {"%ones"}}, {"null", {"%foldable"}}});
}

TEST(Predicates, None) {
  expect(
      "IsNoneType",
      {{"true", {"none"}}, {"false", {"tensor<*xf32>"}}, {"false", {"f32"}}});
  expect("CreateNoneValue", {{R"(ub.poison : none loc("mul"))", {"%mul"}}});
}

TEST(Predicates, DenseKinds) {
  expect("DenseFPElementsAttrPred",
         {{"true", {"dense<[1.0, 2.0]> : tensor<2xbf16>"}},
          {"false", {"dense<(1.0, 0.0)> : tensor<complex<f32>>"}},
          {"false", {"dense<1> : tensor<2xi32>"}},
          {"false", {"1.0 : f32"}},
          {"false", {sparseFloats}},
          {"false", {resourceFloats}},
          {"false", {}}});
  expect("DenseIntElementsAttrPred",
         {{"true", {"dense<[1, 2]> : tensor<2xindex>"}},
          {"true", {"dense<true> : tensor<2xi1>"}},
          {"false", {"dense<1.0> : tensor<2xf32>"}},
          {"false", {"array<i32: 1>"}},
          {"false", {sparseInts}},
          {"false", {resourceInts}},
          {"false", {}}});
}

TEST(Predicates, Splats) {
  for (const char *name : {"DenseElementsAttrIsSplatPred", "SplatElementsAttr"})
    expect(name, {{"true", {"dense<[3]> : tensor<1xi32>"}},
                  {"true", {"dense<[0x7FC00000, 0x7FC00000]> : tensor<2xf32>"}},
                  {"true", {"dense<(1.0, 0.0)> : tensor<2xcomplex<f32>>"}},
                  {"false", {"dense<[0.0, -0.0]> : tensor<2xf32>"}},
                  {"false", {"dense<3> : tensor<0xi32>"}},
                  {"false", {sparseInts}},
                  {"false", {resourceInts}},
                  {"false", {"unit"}},
                  {"false", {}}});
  expect("SplatFPElementsAttr",
         {{"true", {"dense<1.0> : tensor<2xf8E5M2>"}},
          {"false", {"dense<[1.0, 2.0]> : tensor<2xf32>"}},
          {"false", {"dense<1> : tensor<2xi32>"}},
          {"false", {resourceFloats}}});
  expect("SplatIntElementsAttr", {{"true", {"dense<true> : tensor<2xi1>"}},
                                  {"true", {"dense<4> : tensor<2xindex>"}},
                                  {"false", {"dense<[1, 2]> : tensor<2xi8>"}},
                                  {"false", {"dense<1.0> : tensor<2xf32>"}},
                                  {"false", {sparseInts}}});
}

TEST(Predicates, FloatSplatValues) {
  std::string equals = "DenseFPElementsAttrSplatValueEqualToPred";
  expect(
      equals + "<1.0>",
      {{"true", {"dense<1.0> : tensor<2xf16>"}},
       {"true", {"dense<1.0> : tensor<f4E2M1FN>"}},
       {"true", {"dense<1.0> : tensor<2xf128>"}},
       {"false", {"dense<0x3FFF0000000000000000000000000001> : tensor<f128>"}},
       {"false", {"dense<[1.0, 2.0]> : tensor<2xf32>"}},
       {"false", {"dense<1.0> : tensor<0xf32>"}},
       {"false", {"dense<1> : tensor<2xi32>"}},
       {"false", {sparseFloats}},
       {"false", {resourceFloats}},
       {"false", {}}});
  expect(equals + "<0.1>", {{"true", {"dense<0.1> : tensor<f32>"}},
                            {"true", {"dense<0.1> : tensor<bf16>"}},
                            {"true", {"dense<0.1> : tensor<f64>"}},
                            {"false", {"dense<0.10000001> : tensor<f32>"}}});
  expect(equals + "<257.0>", {{"true", {"dense<257.0> : tensor<f16>"}},
                              {"false", {"dense<256.0> : tensor<bf16>"}}});
  expect(equals + "<1e-60>", {{"true", {"dense<1.0e-60> : tensor<f64>"}},
                              {"false", {"dense<0.0> : tensor<f32>"}}});
  expect(equals + "<NAN>", {{"true", {"dense<0xFFC00001> : tensor<f32>"}},
                            {"false", {"dense<0x7F800000> : tensor<f32>"}}});
  expect("FPSplatConstAttr<0.0>",
         {{"true", {"dense<0.0> : tensor<2xf32>"}},
          {"false", {"dense<-0.0> : tensor<2xf32>"}},
          {"false", {"dense<0x00> : tensor<2xf8E8M0FNU>"}},
          {"false", {"dense<0> : tensor<2xi32>"}},
          {"false", {}}});
  expect("FPSplatConstAttr<-0.0>",
         {{"true", {"dense<-0.0> : tensor<2xbf16>"}},
          {"false", {"dense<0.0> : tensor<2xbf16>"}},
          {"false", {"dense<0.0> : tensor<2xf8E5M2FNUZ>"}}});
}

TEST(Predicates, FloatSplatTolerances) {
  std::string near = "DenseFPElementsAttrSplatValueEqualToPredWithTolerance";
  expect(
      near + "<1.0, 0.25>",
      {{"true", {"dense<0.75> : tensor<2xf16>"}},
       {"true", {"dense<1.25> : tensor<f128>"}},
       {"false", {"dense<0x3FFF4000000000000000000000000001> : tensor<f128>"}},
       {"false", {"dense<0x7FC00000> : tensor<f32>"}},
       {"false", {"dense<1> : tensor<i32>"}},
       {"false", {resourceFloats}},
       {"false", {}}});
  expect(near + "<INFINITY, 0.25>",
         {{"true", {"dense<0x7F800000> : tensor<f32>"}},
          {"false", {"dense<0xFF800000> : tensor<f32>"}}});
  expect("FPSplatConstAttrWithTolerance<1.0, 1e-6>",
         {{"true", {"dense<1.0000001> : tensor<2xf32>"}},
          {"false", {"dense<1.00001> : tensor<2xf32>"}},
          {"false", {"dense<[1.0, 1.0000001]> : tensor<2xf32>"}},
          {"false", {sparseFloats}}});
}

TEST(Predicates, IntegerSplatValues) {
  std::string equals = "DenseIntElementsAttrSplatValueEqualToPred";
  expect(equals + "<1>",
         {{"true", {"dense<1> : tensor<2xi128>"}},
          {"true", {"dense<1> : tensor<2xsi3>"}},
          {"false", {"dense<18446744073709551617> : tensor<2xi128>"}},
          {"false", {"dense<1> : tensor<2xindex>"}},
          {"false", {"dense<1.0> : tensor<2xf32>"}},
          {"false", {sparseInts}},
          {"false", {resourceInts}},
          {"false", {}}});
  expect(equals + "<255>", {{"true", {"dense<255> : tensor<2xui8>"}},
                            {"false", {"dense<255> : tensor<2xi8>"}}});
  expect("IntSplatConstAttr<1>", {{"true", {"dense<true> : tensor<9xi1>"}},
                                  {"false", {"dense<[1, 0]> : tensor<2xi8>"}},
                                  {"false", {}}});
  expect("IntSplatConstAttr<-1>",
         {{"true", {"dense<-1> : tensor<2xi65>"}},
          {"false", {"dense<true> : tensor<2xi1>"}},
          {"false", {"dense<18446744073709551615> : tensor<2xui64>"}}});
  expect("ZeroIntAttr", {{"true", {"0 : si64"}},
                         {"true", {"0 : ui3"}},
                         {"true", {"0 : index"}},
                         {"false", {"18446744073709551616 : i128"}},
                         {"false", {"0.0 : f32"}},
                         {"false", {}}});
}

TEST(Predicates, ScalarsFromSplats) {
  expect("GetScalarElementsAttrFromSplat",
         {{"dense<-0.000000e+00> : tensor<f16>",
           {"dense<-0.0> : tensor<2x3xf16>"}},
          {"dense<true> : tensor<i1>", {"dense<true> : tensor<9xi1>"}},
          {"dense<(1,2)> : tensor<complex<i8>>",
           {"dense<(1, 2)> : tensor<2xcomplex<i8>>"}},
          {"null", {"dense<[1, 2]> : tensor<2xi8>"}},
          {"null", {"dense<3> : tensor<0xi8>"}},
          {"null", {resourceInts}},
          {"null", {}}});
  std::string splat = "dense<7> : tensor<3xui8>";
  expect("GetSplatAtRankOf",
         {{"dense<7> : tensor<1x1xui8>", {splat, "tensor<?x4xf32>"}},
          {"null", {splat, "tensor<*xf32>"}}});
}

TEST(Predicates, ScalarsOfType) {
  expect("GetScalarOfType<2>",
         {{"dense<2.000000e+00> : tensor<bf16>", {"tensor<*xbf16>"}},
          {"dense<2> : tensor<ui2>", {"tensor<3xui2>"}},
          {"dense<2> : tensor<index>", {"index"}},
          {"dense<(2.000000e+00,0.000000e+00)> : tensor<complex<f16>>",
           {"tensor<3xcomplex<f16>>"}},
          {"null", {"tensor<3xi1>"}},
          {"null", {"tensor<3xi2>"}},
          {"null", {"i0"}},
          {"null", {perTensor}},
          {"null", {"none"}}});
  expect("GetScalarOfType<257>", {{"dense<257> : tensor<i128>", {"i128"}},
                                  {"null", {"i8"}},
                                  {"null", {"bf16"}},
                                  {"null", {"f4E2M1FN"}}});
  expect("GetScalarOfType<-1>", {{"dense<-1> : tensor<i128>", {"i128"}},
                                 {"null", {"ui64"}},
                                 {"null", {"i1"}},
                                 {"null", {"f8E8M0FNU"}}});
  expect("GetScalarOfType<0>", {{"dense<0.000000e+00> : tensor<f32>", {"f32"}},
                                {"null", {"f8E8M0FNU"}}});
  expect("CanHoldScalar<2>", {{"true", {"tensor<?xi3>"}},
                              {"false", {"tensor<?xi1>"}},
                              {"false", {perAxis}}});
}
