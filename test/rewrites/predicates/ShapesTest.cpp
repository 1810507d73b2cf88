#include "Probe.h"

#include <gtest/gtest.h>

using namespace probe;

TEST(Predicates, ElementTypes) {
  for (const char *type :
       {perTensor, perAxis, perBlock, "!quant.uniform<i8:f32, 0.5>"}) {
    expect("IsQuantized", {{"true", {type}}});
    expect("IsNotQuantized", {{"false", {type}}});
  }
  for (const char *type : {"tensor<*xi8>", "none"}) {
    expect("IsQuantized", {{"false", {type}}});
    expect("IsNotQuantized", {{"true", {type}}});
  }
  expect("SameElementType", {{"true", {"tensor<2xi32>", "tensor<*xi32>"}},
                             {"true", {"f32", "tensor<?xf32>"}},
                             {"false", {"tensor<2xi32>", "tensor<2xsi32>"}},
                             {"false", {"tensor<2xi32>", "tensor<2xui32>"}},
                             {"false", {"none", "tensor<2xi32>"}}});
}

TEST(Predicates, Ranks) {
  for (const char *type : {"tensor<*xf32>", "none", "f32"}) {
    expect("HasRankAtLeast<0>", {{"false", {type}}});
    expect("HasRankAtMost<1>", {{"false", {type}}});
    expect("IsRankLessThanEqualTo", {{"false", {type, "tensor<2xf32>"}},
                                     {"false", {"tensor<f32>", type}},
                                     {"false", {type, type}}});
  }
  expect("HasRankAtLeast<0>", {{"true", {"tensor<f32>"}}});
  expect("HasRankAtLeast<2>",
         {{"true", {"tensor<?x0xf32>"}}, {"false", {"tensor<2xf32>"}}});
  expect("HasRankAtMost<1>", {{"true", {"tensor<f32>"}},
                              {"true", {"tensor<?xf32>"}},
                              {"false", {"tensor<1x1xf32>"}}});
  expect("IsRankLessThanEqualTo",
         {{"true", {"tensor<f32>", "tensor<2xi8>"}},
          {"true", {"tensor<?xf32>", "tensor<2xf32>"}},
          {"false", {"tensor<1x1xf32>", "tensor<2xf32>"}}});
}

TEST(Predicates, StaticShapes) {
  expect("HasSameStaticShapes",
         {{"true", {"tensor<2x0xf32>", "tensor<2x0xi1>"}},
          {"false", {"tensor<?xf32>", "tensor<?xf32>"}},
          {"false", {"tensor<f32>", "tensor<1xf32>"}},
          {"false", {"tensor<f32>", "tensor<*xf32>"}},
          {"false", {"vector<4xf32>", "vector<[4]xf32>"}},
          {"false", {"none", "none"}}});
  for (const char *value : {"%foldable", "%mul", "%negate", "%with_none"}) {
    expect("OpHasSameStaticShapesPred", {{"true", {value}}});
    expect("OpHasSameStaticShapes", {{"true", {value}}});
    expect("OpHasNotSameStaticShapes", {{"false", {value}}});
  }
  for (const char *value :
       {"%broadcast", "%dynamic", "%of_scalars", "%swap", "tensor<4xf32>"}) {
    expect("OpHasSameStaticShapesPred", {{"false", {value}}});
    expect("OpHasSameStaticShapes", {{"false", {value}}});
    expect("OpHasNotSameStaticShapes", {{"true", {value}}});
  }
}

TEST(Predicates, Broadcasts) {
  expect("OperandsBroadcastToOutputType",
         {{"true", {"tensor<2x1xi8>", "tensor<3xf32>", "tensor<2x3xi1>"}},
          {"true", {"tensor<?xf32>", "tensor<1xf32>", "tensor<?xf32>"}},
          {"true", {"tensor<?xf32>", "tensor<4xf32>", "tensor<4xf32>"}},
          {"true", {"tensor<0xf32>", "tensor<?xf32>", "tensor<0xf32>"}},
          {"true", {"tensor<1xf32>", "tensor<0xf32>", "tensor<0xf32>"}},
          {"true", {"%dynamic", "%dynamic", "%dynamic"}},
          {"false", {"tensor<?xf32>", "tensor<?xf32>", "tensor<?xf32>"}},
          {"false", {"tensor<?xf32>", "tensor<4xf32>", "tensor<?xf32>"}},
          {"false", {"tensor<?xf32>", "tensor<0xf32>", "tensor<?xf32>"}},
          {"false", {"tensor<2xf32>", "tensor<3xf32>", "tensor<3xf32>"}},
          {"false", {"tensor<*xf32>", "tensor<3xf32>", "tensor<*xf32>"}},
          {"false", {"tensor<f32>", "none", "tensor<f32>"}}});
  expect("OperandsDontBroadcastToOutputType",
         {{"true", {"tensor<1xf32>", "tensor<1xf32>", "tensor<4xf32>"}},
          {"true", {"tensor<?xf32>", "tensor<f32>", "tensor<?x?xf32>"}},
          {"false", {"tensor<1xf32>", "tensor<4xf32>", "tensor<4xf32>"}},
          {"false", {"tensor<?xf32>", "tensor<?xf32>", "tensor<4xf32>"}},
          {"false", {"tensor<4xf32>", "tensor<4xf32>", "tensor<?xf32>"}},
          {"false", {"tensor<2xf32>", "tensor<3xf32>", "tensor<4xf32>"}},
          {"false", {"tensor<1xf32>", "tensor<1xf32>", "tensor<*xf32>"}},
          {"false", {"none", "tensor<1xf32>", "tensor<4xf32>"}}});
}

TEST(Predicates, ShapesAsLists) {
  expect("GetShapeAttr", {{"dense<[-1, 4294967298]> : tensor<2xi64>",
                           {"tensor<?x4294967298xi8>"}},
                          {"dense<-1> : tensor<2xi64>", {"tensor<?x?xf32>"}},
                          {"dense<> : tensor<0xi64>", {"tensor<f32>"}},
                          {"null", {"tensor<*xf32>"}},
                          {"null", {"none"}}});
  expect("GetExpandedShapeAttr<2>",
         {{"dense<[1, 1, -1, 4294967298]> : tensor<4xi64>",
           {"tensor<?x4294967298xi8>"}},
          {"null", {"tensor<*xf32>"}}});
  expect("HasInferableShape", {{"true", {"tensor<2x?xf32>"}},
                               {"true", {"tensor<2x0xf32>"}},
                               {"false", {"tensor<?x?xf32>"}},
                               {"false", {"tensor<?x0xf32>"}},
                               {"false", {"tensor<*xf32>"}}});
}

TEST(Predicates, ExpandedTypes) {
  expect(
      "GetExpandedShapeType<2>",
      {{"tensor<1x1x?x4294967298xi8>", {"tensor<?x4294967298xi8>"}},
       {"tensor<1x1x2x3x!quant.uniform<i8:f32:2, {5.000000e-01,2.000000e+00}>>",
        {perAxis}},
       {"null", {perBlock}},
       {"null", {"tensor<*xf32>"}},
       {"null", {"none"}}});
  expect("CanMoveAxes", {{"true", {perAxis}},
                         {"false", {perBlock}},
                         {"false", {"tensor<*xf32>"}}});
}
