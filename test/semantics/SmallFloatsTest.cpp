#include "semantics/common/SmallFloats.h"
#include "oracles/interpreter/Interpreter.h"

#include "gtest/gtest.h"

#include <cmath>

using namespace isomer;

namespace {
struct SmallFloats : testing::TestWithParam<APFloat::Semantics> {
  /// Each finite value, and the points around it where a rounding changes.
  std::vector<double> edges(Type type) const {
    std::vector<double> values, all{HUGE_VAL, -HUGE_VAL, 1e30, 1e-40, -1e-40};
    for (uint64_t code = 0; code < uint64_t(1) << width; ++code)
      if (APFloat x(format, APInt(width, code)); x.isFinite())
        values.push_back(x.convertToDouble());
    llvm::sort(values);
    values.push_back(2 * values.back() - values[values.size() - 2]);
    for (auto [low, high] : llvm::zip(values, llvm::drop_begin(values)))
      for (double x : {low, (low + high) / 2})
        for (double step : {-type.epsilon(), 0.0, type.epsilon()})
          all.push_back(x * (1 + step));
    return all;
  }

  /// `function` of each of `arguments`, which are no constants to it.
  Tensor evaluate(Type type, ArrayRef<APInt> arguments,
                  function_ref<Scalar(Scalar)> function) {
    Tensor tensor = Tensor::dense(type, {std::ssize(arguments)});
    for (auto [i, bits] : llvm::enumerate(arguments))
      tensor.set({static_cast<int64_t>(i)}, bits);
    valuation.inputs.push_back(tensor);
    Term input = graph.newInput(type, graph.sizes(tensor.shape));
    Array results = b.tabulate(b.sizes(tensor.shape), [&](Index i) {
      return function({graph, graph.element(input, valuesOf(i))});
    });
    return Interpreter(graph, valuation, budget).array(results.values);
  }

  const llvm::fltSemantics &format = APFloat::EnumToSemantics(GetParam());
  unsigned width = APFloat::semanticsSizeInBits(format);
  Graph graph;
  Builder b{graph, FloatPolicy::Exact};
  Valuation valuation;
  Budget budget;
};
} // namespace

TEST_P(SmallFloats, ComeBackFromAWiderType) {
  SmallVector<APInt> codes;
  for (uint64_t code = 0; code < uint64_t(1) << width; ++code)
    codes.emplace_back(width, code);
  Tensor results = evaluate(Type::integer(width), codes, [&](Scalar x) {
    return narrow(widen(x, format), format, NearestEven);
  });
  for (auto [i, code] : llvm::enumerate(codes)) {
    APInt result = results.at({static_cast<int64_t>(i)});
    EXPECT_TRUE(APFloat(format, code).isNaN() ? APFloat(format, result).isNaN()
                                              : result == code)
        << i;
  }
}

TEST_P(SmallFloats, RoundAsAPFloatDoes) {
  using Mode = llvm::RoundingMode;
  for (Type type : {Type::f16(), Type::bf16(), Type::f32(), Type::f64()})
    for (auto [rounding, mode] :
         {std::pair(NearestEven, Mode::NearestTiesToEven),
          {NearestAway, Mode::NearestTiesToAway},
          {Up, Mode::TowardPositive},
          {Down, Mode::TowardNegative},
          {TowardZero, Mode::TowardZero}}) {
      auto numbers = llvm::map_to_vector(
          edges(type), [&](double x) { return type.encode(x); });
      Tensor results = evaluate(
          type, numbers, [&](Scalar x) { return narrow(x, format, rounding); });
      for (auto [i, bits] : llvm::enumerate(numbers)) {
        APFloat wanted(type.format(), bits);
        bool isOpen = false;
        if (!APFloat::semanticsHasZero(format) && !(type.decode(bits) > 0))
          continue;
        if (wanted.isInfinity() && !APFloat::semanticsHasNaN(format))
          wanted = APFloat::getLargest(type.format(), wanted.isNegative());
        wanted.convert(format, mode, &isOpen);
        isOpen &= !APFloat::semanticsHasZero(format);
        if (!isOpen && !wanted.isNaN())
          ASSERT_EQ(results.at({static_cast<int64_t>(i)}).getZExtValue(),
                    wanted.bitcastToAPInt().getZExtValue())
              << type.decode(bits) << " in mode " << static_cast<int>(rounding);
      }
    }
}

INSTANTIATE_TEST_SUITE_P(
    EveryFormat, SmallFloats,
    testing::Values(APFloat::S_Float8E5M2, APFloat::S_Float8E5M2FNUZ,
                    APFloat::S_Float8E4M3, APFloat::S_Float8E4M3FN,
                    APFloat::S_Float8E4M3FNUZ, APFloat::S_Float8E4M3B11FNUZ,
                    APFloat::S_Float8E3M4, APFloat::S_Float8E8M0FNU,
                    APFloat::S_Float6E3M2FN, APFloat::S_Float6E2M3FN,
                    APFloat::S_Float4E2M1FN));
