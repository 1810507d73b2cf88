// A script does without Z3's own conversions. cvc5 must find the same values in
// what stands for them.

#include "oracles/smt/SmtLib.h"
#include "semantics/core/Scalar.h"
#include "support/Command.h"

#include "gtest/gtest.h"

using namespace isomer;

static void expectValue(Graph &graph, Encoding encoding, Scalar given,
                        Scalar result, Scalar wanted) {
  std::string cvc5 = llvm::cantFail(findProgram("cvc5"));
  for (bool isEqual : {true, false}) {
    Scalar same = isSameValue(result, wanted);
    Terms conjuncts{given.value, (isEqual ? same : !same).value};
    EXPECT_EQ(llvm::cantFail(SmtLibScript(graph, Query(conjuncts), encoding)
                                 .askProgram(cvc5, 60)),
              isEqual ? Answer::Sat : Answer::Unsat);
  }
}

TEST(SmtLib, ConvertsBetweenSizesAndBits) {
  Type i64 = Type::integer(64);
  for (int64_t number : {INT64_MIN, int64_t(-1), int64_t(6), INT64_MAX}) {
    Graph graph;
    Scalar bits(graph, graph.accumulator(0, i64)),
        size(graph, graph.accumulator(1, Type::size()));
    expectValue(graph, {}, bits == number, convert(bits, Type::size()),
                size.like(number));
    expectValue(graph, {}, size == number, convert(size, i64),
                bits.like(number));
  }
}

TEST(SmtLib, GivesTheBitsOfAFloat) {
  Graph graph;
  Scalar x(graph, graph.accumulator(0, Type::f32()));
  for (double number : {-0.0, 1.5, 3e38, HUGE_VAL, double(NAN)})
    expectValue(graph, {65, /*isIEEE=*/true}, isSameValue(x, x.like(number)),
                x * 2.0, x.like(number * 2));
}
