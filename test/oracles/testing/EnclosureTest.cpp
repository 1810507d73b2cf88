// An enclosure that is too narrow would raise false alarms.

#include "oracles/testing/Enclosure.h"
#include "RandomTerms.h"
#include "oracles/testing/Generator.h"
#include "semantics/core/Builder.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

#include <numeric>

using namespace isomer;

static bool holds(Scalar condition) {
  Budget budget;
  Valuation none;
  return Interpreter(*condition.graph, none, budget).isTrue(condition.value);
}

TEST(Enclosure, ContainsEachOpOnAnyPointsOfItsOperands) {
  for (Type type : {Type::f16(), Type::f32()}) {
    std::vector<Signature> signatures = signaturesOn(type);
    for (Type other : {Type::f16(), Type::f64(), Type::integer(8)})
      llvm::append_range(signatures, conversions(type, other));
    std::vector<APInt> values = hostileValues(type);
    std::mt19937_64 random(3);

    for (const Signature &signature : signatures)
      for (int round = 0; round < 1500; ++round) {
        Graph graph;
        Builder b(graph, FloatPolicy::Spec);
        SmallVector<Range> ranges;
        Scalars points;
        std::string trace;
        for (Type operand : signature.operands) {
          if (operand.isBoolean()) {
            bool value = random() % 2 != 0, isUnsure = random() % 2 != 0;
            ranges.push_back(Range::of(b.boolean(value), b.boolean(value),
                                       b.boolean(isUnsure)));
            points.push_back(b.boolean(value != isUnsure));
            continue;
          }
          // The range is the hull of one or three values, and NaN if among
          // them.
          Scalars members;
          for (uint64_t n = random() % 2 * 2 + 1; n > 0; --n) {
            const APInt &bits = values[random() % values.size()];
            members.push_back(b.constant(type, bits));
            trace += " " + llvm::toString(bits, 16, false);
          }
          Range range = Range::point(members[0]);
          for (Scalar member : llvm::drop_begin(members))
            range =
                Range::of(ignoringNaN(Op::Min, range.low, member),
                          ignoringNaN(Op::Max, range.high, member),
                          range.isUnsure | isNaN(range.low) | isNaN(member));
          ranges.push_back(range);
          points.push_back(members[0]);
          trace += ";";
        }
        ASSERT_TRUE(holds(encloseOp(signature.head, ranges)
                              .contains(apply(signature.head, points))))
            << "op " << int(signature.head.op) << "."
            << signature.head.attribute << trace;
      }
  }
}

TEST(Enclosure, ContainsEveryOrderOfASumAndLittleMore) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 50; ++round) {
    Graph graph;
    Builder b(graph, FloatPolicy::Spec);
    std::vector<float> terms(5);
    for (float &term : terms)
      term = std::ldexp(static_cast<float>(random() % 2001) - 1000,
                        static_cast<int>(random() % 30) - 15) /
             3;
    std::ranges::sort(terms);
    Term table = graph.table(
        Type::f32(), 5,
        {reinterpret_cast<char *>(terms.data()), 5 * sizeof(float)});
    Scalar sum = b.reduce(
        b.size(5), b.constant(Type::f32(), 0), [&](Index k, Scalar acc) {
          return acc + Scalar(graph, graph.element(table, k[0].value));
        });
    Range range = Enclosure(graph, FloatPolicy::Spec).of(sum.value);

    double largest = std::max(-terms.front(), terms.back());
    do {
      float total = std::accumulate(terms.begin(), terms.end(), 0.0F);
      ASSERT_TRUE(holds(range.contains(sum.like(total))));
      ASSERT_FALSE(holds(range.contains(sum.like(total + largest / 1000))));
    } while (std::ranges::next_permutation(terms).found);
  }
}

TEST(Enclosure, KeepsFreedomToItsOwnOp) {
  Graph graph;
  Builder b(graph, FloatPolicy::Spec);
  Scalar zero = b.constant(Type::f32(), 0.0), negativeZero = zero.like(-0.0);
  Enclosure enclosure(graph, FloatPolicy::Spec);
  Scalar withFreedom = nondet(zero, ZeroSign);
  EXPECT_TRUE(holds(enclosure.of(withFreedom.value).contains(negativeZero)));
  EXPECT_FALSE(holds(enclosure.of(zero.value).contains(negativeZero)));
  // The free sign surfaces in a quotient.
  EXPECT_TRUE(holds(enclosure.of((zero.like(1) / withFreedom).value)
                        .contains(zero.like(-HUGE_VAL))));
  EXPECT_FALSE(holds(Enclosure(graph, FloatPolicy::Exact)
                         .of(withFreedom.value)
                         .contains(negativeZero)));
}
