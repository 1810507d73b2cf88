// Verdicts on random programs, against the truth from trying every input.

#include "oracles/strategy/Strategy.h"
#include "RandomTerms.h"
#include "oracles/prover/Prover.h"
#include "oracles/strategy/QuickCheck.h"
#include "semantics/core/Builder.h"

#include "oracles/strategy/Scenarios.h"
#include "gtest/gtest.h"

using namespace isomer;

static constexpr Type i4 = Type::integer(4), i64 = Type::integer(64);

namespace {
/// A program of two 4-bit inputs, and the same with one op or operand changed.
struct Mutant : Instance {
  Mutant(RandomTerms &random, bool usesIndices)
      : Instance({}, FloatPolicy::Spec) {
    Builder own(graph, FloatPolicy::Spec), changed(graph, FloatPolicy::Spec);
    Scalars leaves;
    for (int i = 0; i < 2; ++i) {
      Scalar x(graph, graph.element(graph.newInput(i4, {}), {}));
      // Through a size, which the prover reasons about in another theory.
      Scalar index = convert(convert(x, Type::size()) * 2 + i, i64);
      leaves.append({x < i, x.like(random.below(16)), x});
      if (usesIndices)
        leaves.append({index.like(random.below(7)) - 2, index});
    }
    Terms first = valuesOf(leaves), second = first;
    size_t place = random.below(4);
    for (size_t i = 0; i < 5; ++i) {
      auto step = random.next(first), other = step;
      while (i == place &&
             (other == step || other.first.type != step.first.type))
        other = random.next(first);
      first.push_back(apply(own, step.first, pickFrom(first, step.second)));
      second.push_back(
          apply(changed, other.first, pickFrom(second, other.second)));
    }
    before = own.program;
    after = changed.program;
    before.results = {Scalar(graph, first.back())};
    after.results = {Scalar(graph, second.back())};
  }

  Term apply(Builder &b, const Head &head, ArrayRef<Term> operands) {
    if (llvm::is_contained({Op::Div, Op::Rem, Op::DivUnsigned, Op::RemUnsigned},
                           head.op))
      b.require(Scalar(graph, operands[1]) != 0, "the divisor is zero");
    return graph.make(head, operands);
  }

  Verdict truth() {
    Judge judge(problem);
    Verdict verdict = Verdict::Vacuous;
    for (unsigned bits = 0; bits < 256; ++bits) {
      Valuation valuation{{},
                          {Tensor::splat(i4, {}, APInt(4, bits & 15)),
                           Tensor::splat(i4, {}, APInt(4, bits >> 4))}};
      Budget budget;
      Trial::Outcome outcome = judge.run(valuation, budget).outcome;
      if (outcome == Trial::Differs)
        return Verdict::Different;
      verdict = outcome == Trial::Agrees ? Verdict::Proved : verdict;
    }
    return verdict;
  }
};
} // namespace

TEST(Strategy, GivesTheTrueVerdict) {
  std::vector<Signature> signatures = signaturesOn(i4);
  llvm::append_range(signatures, conversions(Type::boolean(), i4));
  RandomTerms random(signatures, 6);
  std::map<Verdict, int> counts;
  for (int round = 0; round < 200; ++round) {
    auto mutant = std::make_shared<Mutant>(random, /*usesIndices=*/false);
    Verdict truth = mutant->truth();
    Decision decision =
        acrossScenarios([&](const TranslationConfig &) { return mutant; }, {},
                        decideForAllVscales, /*isBrief=*/false);
    ASSERT_EQ(nameOf(decision.verdict).str(), nameOf(truth).str())
        << "round " << round;
    ++counts[truth];
  }
  EXPECT_GT(counts[Verdict::Proved], 20);
  EXPECT_GT(counts[Verdict::Different], 20);
}

// In the strategy, testing would catch these before the prover sees them.
TEST(Prover, NeverProvesWhatDiffers) {
  std::vector<Signature> signatures = signaturesOn(i64);
  llvm::erase_if(signatures, [](const Signature &s) {
    return s.head.op > Op::LessUnsigned;
  });
  RandomTerms random(signatures, 7);
  int numDifferent = 0;
  for (int round = 0; round < 250; ++round) {
    Mutant mutant(random, /*usesIndices=*/true);
    if (mutant.truth() != Verdict::Different)
      continue;
    ++numDifferent;
    Solver solver(mutant.graph, Deadline(0.2), 0.2);
    Search search(mutant.graph);
    ASSERT_FALSE(Prover(mutant.problem, search).prove(&solver))
        << "round " << round;
  }
  EXPECT_GT(numDifferent, 40);
}

TEST(Strategy, OraclesDisagreeOnlyWhereAProofIsWrong) {
  auto compare = [](bool isSummaryWrong) {
    auto instantiate = [&](const TranslationConfig &config) {
      auto instance = std::make_shared<Instance>(config, FloatPolicy::Spec);
      Graph &graph = instance->graph;
      Scalar x(graph, graph.element(graph.newInput(i4, {}), {}));
      instance->before.results = {x};
      instance->after.results = {config.summarizes && isSummaryWrong ? x
                                                                     : x + 1};
      return instance;
    };
    return compareOracles(instantiate, {}, 8).verdict;
  };
  EXPECT_EQ(compare(false), Verdict::Tested);
  EXPECT_EQ(compare(true), Verdict::Different);
}
