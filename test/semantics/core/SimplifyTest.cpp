// A constructor may simplify a term, but never change its value.

#include "RandomTerms.h"
#include "oracles/testing/Generator.h"
#include "semantics/core/Scalar.h"

#include "gtest/gtest.h"

using namespace isomer;

/// Builds random terms twice, with and without simplification, and compares
/// the two arrays over the indices in `leaves`.
static void expectSameValues(Graph &graph, RandomTerms &random,
                             const Terms &leaves, ArrayRef<Term> extents,
                             const Valuation &valuation) {
  Terms raw = leaves, simplified = leaves;
  for (int size = 0; size < 14; ++size) {
    auto [head, places] = random.next(raw);
    if (head.op == Op::FloorDiv && simplified[places[1]]->range.low <= 0)
      continue;
    simplified.push_back(graph.make(head, pickFrom(simplified, places)));
    raw.push_back(graph.intern(head, pickFrom(raw, places)));

    Budget budget;
    Interpreter interpreter(graph, valuation, budget);
    Tensor expected = interpreter.array(graph.tabulate(extents, raw.back()));
    Tensor actual =
        interpreter.array(graph.tabulate(extents, simplified.back()));
    if (interpreter.hasStopped())
      return;
    Shape at(extents.size(), 0);
    do {
      ASSERT_EQ(expected.at(at), actual.at(at)) << "op " << int(head.op);
      Interval range = simplified.back()->range;
      if (head.type.isSize()) {
        ASSERT_TRUE(range.low <= actual.at(at).getSExtValue() &&
                    actual.at(at).getSExtValue() <= range.high);
      }
    } while (nextPosition(at, expected.shape));
  }
}

TEST(Simplify, KeepsIntegers) {
  const Type types[] = {Type::boolean(), Type::integer(3), Type::integer(8)};
  std::vector<Signature> signatures;
  for (Type type : types) {
    llvm::append_range(signatures, signaturesOn(type));
    for (Type to : types)
      llvm::append_range(signatures, conversions(type, to));
  }
  RandomTerms random(signatures, 1);
  for (int round = 0; round < 1500; ++round) {
    Graph graph;
    Valuation valuation;
    Terms leaves;
    Term extent = graph.size(32);
    for (Type type : types) {
      std::vector<APInt> values = hostileValues(type);
      Tensor &input = valuation.inputs.emplace_back(Tensor::dense(type, 32));
      for (int64_t i = 0; i < 32; ++i)
        input.set(i, APInt(64, random.random()).trunc(type.width));
      leaves.append({graph.constant(type, values[random.below(values.size())]),
                     graph.element(graph.newInput(type, extent),
                                   graph.index(0, extent))});
    }
    expectSameValues(graph, random, leaves, extent, valuation);
  }
}

TEST(Simplify, KeepsSizesAndTheirRanges) {
  std::vector<Signature> signatures = signaturesOn(Type::size());
  for (Op op : {Op::Add, Op::Mul, Op::FloorDiv})
    signatures.insert(signatures.end(), 2,
                      {{op, Type::size()}, {Type::size(), Type::size()}});
  RandomTerms random(signatures, 2);
  for (int round = 0; round < 4000; ++round) {
    Graph graph;
    auto number = [&](int64_t low, size_t count) {
      return low + static_cast<int64_t>(random.below(count));
    };
    Terms extents{graph.newExtent(), graph.size(number(1, 6))};
    Terms leaves{graph.boolean(true), graph.size(number(-6, 13)),
                 graph.size(number(1, 6))};
    leaves.append(extents);
    leaves.append(graph.indices(extents));
    expectSameValues(graph, random, leaves, extents, {{number(1, 6)}, {}});
  }
}

TEST(Simplify, UndoesLinearization) {
  Graph graph;
  Scalar rows(graph, graph.newExtent()), columns(graph, graph.newExtent());
  Scalar i(graph, graph.index(0, rows.value)),
      j(graph, graph.index(1, columns.value));
  EXPECT_EQ(floorDiv(i * columns + j, columns).value, i.value);
  EXPECT_EQ(mod(i * columns + j, columns).value, j.value);
  EXPECT_EQ((floorDiv(i, i.like(7)) * 7 + mod(i, i.like(7))).value, i.value);
  EXPECT_TRUE((i * columns + j < rows * columns).value->isTrue());
  EXPECT_FALSE((i < columns).value->isConstant());
}

TEST(Simplify, OrdersCommutativeOperandsOnly) {
  Graph graph;
  Scalar x(graph, graph.accumulator(0, Type::f32()));
  Scalar y(graph, graph.accumulator(1, Type::f32()));
  EXPECT_EQ((x + y).value, (y + x).value);
  EXPECT_NE((x - y).value, (y - x).value);
  EXPECT_NE((x + 0).value, x.value);
  EXPECT_FALSE((x == x).value->isConstant());
}
