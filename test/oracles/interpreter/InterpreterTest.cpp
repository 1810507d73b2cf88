#include "oracles/interpreter/Interpreter.h"
#include "semantics/core/Builder.h"

#include "gtest/gtest.h"

#include <random>

using namespace isomer;

namespace {
struct InterpreterTest : testing::Test {
  /// An input of small random numbers.
  Array input(Type type, ArrayRef<int64_t> shape) {
    Tensor tensor = Tensor::dense(type, shape);
    Shape at(shape.size(), 0);
    do
      tensor.set(at,
                 type.encode(static_cast<double>(random() % 2001) / 7 - 140));
    while (nextPosition(at, shape));
    return add(tensor);
  }

  Array add(const Tensor &tensor) {
    valuation.inputs.push_back(tensor);
    Terms extents = graph.sizes(tensor.shape);
    return {graph, graph.newInput(tensor.type, extents),
            graph.tabulate(extents, graph.boolean(false))};
  }

  float at(size_t input, ArrayRef<int64_t> position) const {
    return valuation.inputs[input].at(position).bitsToFloat();
  }

  Graph graph;
  Builder b{graph, FloatPolicy::Exact};
  Valuation valuation;
  Budget budget;
  Interpreter interpreter{graph, valuation, budget};
  std::mt19937_64 random{5};
};
} // namespace

// The sizes fall on both sides of a block, and of the point from which the
// transposed operand is laid out again.
TEST_F(InterpreterTest, SumsInIndexOrderAtEverySize) {
  for (auto [m, n, k] : {std::tuple<int64_t, int64_t, int64_t>{1, 1, 9},
                         {3, 513, 4},
                         {40, 2, 7},
                         {17, 33, 19}}) {
    size_t first = valuation.inputs.size();
    Array lhs = input(Type::f32(), {m, k}), rhs = input(Type::f32(), {n, k});
    Array product = b.tabulate(b.sizes({m, n}), [&](Index i) {
      return b.reduce(lhs.extent(1), b.constant(Type::f32(), 0),
                      [&](Index c, Scalar sum) {
                        return sum + lhs(i[0], c[0]) * rhs(i[1], c[0]);
                      });
    });
    Shape i{0, 0};
    do {
      float expected = 0;
      for (int64_t c = 0; c < k; ++c)
        expected += at(first, {i[0], c}) * at(first + 1, {i[1], c});
      ASSERT_EQ(interpreter.array(product.values).at(i).bitsToFloat(),
                expected);
    } while (nextPosition(i, {m, n}));
  }
}

TEST_F(InterpreterTest, UpdatesAccumulatorsAllAtOnce) {
  Array fibonacci = b.tabulate(b.size(20), [&](Index i) {
    Scalar start = convert(i[0], Type::integer(32));
    return b.reduce(b.size(10), Scalars{start.like(0), start},
                    [](Index, ArrayRef<Scalar> s) {
                      return Scalars{s[1], s[0] + s[1]};
                    })[0];
  });
  for (int64_t i = 0; i < 20; ++i)
    EXPECT_EQ(interpreter.array(fibonacci.values).at(i), 55 * i);
}

TEST_F(InterpreterTest, ReadsBackwardsAndPastTheEdges) {
  Array x = input(Type::f32(), 600);
  Array shifted = b.tabulate(b.size(700), [&](Index i) {
    Scalar from = b.size(649) - i[0];
    return select(b.inBounds(from, x.extents()), x(from), x(from).like(-1));
  });
  for (int64_t i = 0; i < 700; ++i)
    EXPECT_EQ(interpreter.array(shifted.values).at(i).bitsToFloat(),
              i >= 50 && i < 650 ? at(0, 649 - i) : -1);
}

TEST_F(InterpreterTest, HoldsASplatOfAnySize) {
  Type i32 = Type::integer(32);
  Array x = add(Tensor::splat(i32, {1'000'000, 1'000'000}, APInt(32, 21)));
  Array doubled = b.tabulate(x.extents(), [&](Index i) { return x(i) * 2; });
  EXPECT_EQ(interpreter.array(doubled.values).at({999'999, 5}), 42U);
  EXPECT_FALSE(interpreter.hasStopped());
}

TEST_F(InterpreterTest, ComputesOneElementOfAnArrayTooLargeToHold) {
  constexpr int64_t size = int64_t(1) << 40;
  Tensor huge = Tensor::splat(Type::integer(64), size, APInt(64, 0));
  huge.set(size - 1, APInt(64, 3));
  Array x = add(huge);
  Array sum = b.tabulate(
      x.extents(), [&](Index i) { return x(i) + convert(i[0], x.type()); });
  EXPECT_EQ(interpreter.element(sum.values, size - 1), uint64_t(size + 2));
  EXPECT_FALSE(interpreter.hasStopped());
  interpreter.array(sum.values);
  EXPECT_EQ(interpreter.state(), Interpreter::OutOfMemory);
}

TEST_F(InterpreterTest, RunsOutOfFuel) {
  Scalar count =
      b.reduce(b.size(int64_t(1) << 50), b.constant(Type::integer(64), 0),
               [](Index, Scalar n) { return n + 1; });
  budget.fuel = 1'000'000;
  (void)interpreter.scalar(count.value);
  EXPECT_EQ(interpreter.state(), Interpreter::OutOfFuel);
}

TEST_F(InterpreterTest, StopsWhereASizeLeaves64Bits) {
  Array large = b.tabulate(b.size(4),
                           [&](Index i) { return i[0] * (INT64_MAX / 2) < 5; });
  interpreter.array(large.values);
  EXPECT_EQ(interpreter.state(), Interpreter::SizeOverflow);
}
