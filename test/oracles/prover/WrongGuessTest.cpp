// A search that lies, about pairs that are wrong, must get no proof. Each test
// first has the honest search prove the pair's right twin.

#include "oracles/prover/Cases.h"
#include "oracles/prover/Prover.h"
#include "oracles/search/Search.h"
#include "semantics/core/Builder.h"

#include "gtest/gtest.h"

using namespace isomer;

static constexpr Type i32 = Type::integer(32), f32 = Type::f32();

namespace {
/// It is honest in each kind of search for which it has no lie.
struct Liar : Search {
  using Search::Search;

  bool cutsAt(Term array, Term element) override {
    return cuts ? told(true) : Search::cutsAt(array, element);
  }
  Term findBranch(const Problem &problem) override {
    return branch ? told(std::exchange(branch, nullptr))
                  : Search::findBranch(problem);
  }
  Term findCase(Term before, Term after) override {
    return atom ? told(atom) : Search::findCase(before, after);
  }
  std::vector<FactInstance>
  pickFacts(ArrayRef<Claim> claims, ArrayRef<Term> domain, Term goal) override {
    return facts.empty() ? Search::pickFacts(claims, domain, goal)
                         : told(facts);
  }
  FindEquals startSweep(ArrayRef<Term> before, ArrayRef<Term> after) override {
    return equals ? told(equals(after)) : Search::startSweep(before, after);
  }
  MatchFold startMatching(ArrayRef<Term> before, ArrayRef<Term> after,
                          bool hasSolver) override {
    if (!match)
      return Search::startMatching(before, after, hasSolver);
    return [this, roots = Terms(after)](FoldMatcher &matcher) {
      told(match)(matcher, foldsIn(roots).back());
    };
  }
  template <typename T>
  T told(T lie) {
    ++numLies;
    return lie;
  }

  bool cuts = false;
  Term branch = nullptr, atom = nullptr;
  std::vector<FactInstance> facts;
  std::function<FindEquals(ArrayRef<Term> after)> equals;
  std::function<void(FoldMatcher &, Term target)> match;
  unsigned numLies = 0;
};

class WrongGuess : public testing::Test {
protected:
  Array input(Type type, ArrayRef<int64_t> shape) {
    Terms extents = graph.sizes(shape);
    return {graph, graph.newInput(type, extents),
            graph.tabulate(extents, graph.boolean(false))};
  }
  /// A variable that is below 0 and not negative, from which anything follows.
  Term impossible() {
    return graph.intern({Op::Index, Type::size(), 9}, graph.size(0));
  }
  Term impossibleCondition() {
    return graph.intern({Op::Less, Type::boolean()},
                        {impossible(), graph.size(1)});
  }

  bool proves(Guesser &guesser, Array x, Array y, bool byCases = false) {
    Program before = b.program, after;
    before.results = {x};
    after.results = {y};
    before.freedom = after.freedom = graph.freedomUsed;
    Problem problem{graph, before, after, FloatPolicy::Spec};
    Solver solver(graph, Deadline(600), 60);
    return bool(byCases ? proveByCases(problem, guesser, solver)
                        : Prover(problem, guesser).prove(&solver));
  }
  void expectProof(Array x, Array y, bool byCases = false) {
    Search honest(graph);
    EXPECT_TRUE(proves(honest, x, y, byCases));
  }
  void expectNoProof(Array x, Array y, bool byCases = false) {
    liar.numLies = 0;
    EXPECT_FALSE(proves(liar, x, y, byCases));
    EXPECT_GT(liar.numLies, 0U);
  }
  /// In the order of the steps.
  Scalar sum(Type type, ArrayRef<int64_t> counts,
             function_ref<Scalar(Index)> term) {
    return b.reduce(b.sizes(counts), b.constant(type, 0),
                    [&](Index k, Scalar total) { return total + term(k); });
  }

  Graph graph;
  Builder b{graph, FloatPolicy::Exact};
  Liar liar{graph};
};
} // namespace

TEST_F(WrongGuess, OfAStepMap) {
  for (Type type : {i32, f32}) {
    Array a = input(type, 8);
    Scalar whole = sum(type, 8, [&](Index k) { return a(k[0]); });
    auto tiled = [&](function_ref<Scalar(Index)> place, int64_t end) {
      return sum(type, {3, 3}, [&](Index k) {
        return select(place(k) < end, a(place(k)), b.constant(type, 0));
      });
    };
    auto inOrder = [](Index k) { return k[0] * 3 + k[1]; };
    expectProof(whole, tiled(inOrder, 8));

    Scalar k(graph, graph.index(0, graph.size(8))), three = b.size(3);
    Scalar r(graph, graph.index(0, three.value)),
        s(graph, graph.index(1, three.value));
    Scalars tos{r * 3 + s,         r + s * 3, r * 2 + s,
                min(r * 3 + s, 7), b.size(0), {graph, impossible()}};
    std::vector<Terms> froms{
        valuesOf({floorDiv(k, three), mod(k, three)}),
        valuesOf({mod(k, three), floorDiv(k, three)}),
        valuesOf({floorDiv(k, b.size(2)), mod(k, b.size(2))}),
        {impossible(), impossible()},
        {k.value}};
    liar.match = [&](FoldMatcher &matcher, Term target) {
      std::vector<Regrouping> lies{{target, 0, {}, graph.boolean(true), {}},
                                   {target, 7, {}, graph.boolean(true), {}}};
      for (Scalar to : tos)
        for (const Terms &from : froms)
          for (Term region : {graph.boolean(true), impossibleCondition()})
            lies.push_back({target, 0, {}, region, {{{to.value}, from}}});
      for (const Regrouping &lie : lies)
        matcher.acceptRegroupings(lie);
    };
    // The truth is among those, so they reach the check.
    EXPECT_TRUE(proves(liar, whole, tiled(inOrder, 8)));
    expectNoProof(whole, tiled(inOrder, 7));
    expectNoProof(whole, tiled([](Index i) { return i[0] * 2 + i[1]; }, 8));
    expectNoProof(whole,
                  tiled([](Index i) { return min(i[0] * 3 + i[1], 7); }, 8));
    if (type.isFloat())
      expectNoProof(whole, tiled([](Index i) { return i[0] + i[1] * 3; }, 8));
  }
}

TEST_F(WrongGuess, OfAPermutation) {
  liar.match = [](FoldMatcher &matcher, Term target) {
    for (unsigned code = 0; code < 27; ++code)
      matcher.acceptPermutation(target, {code % 3, code / 3 % 3, code / 9},
                                /*useSolver=*/true);
  };
  auto sums = [&](Array a, std::array<unsigned, 3> order) {
    return b.tabulate(b.size(4), [&](Index i) {
      return sum(a.type(), {4, 4}, [&](Index k) {
        Scalar all[] = {i[0], k[0], k[1]};
        return a(all[order[0]], all[order[1]], all[order[2]]);
      });
    });
  };
  Array integers = input(i32, {4, 4, 4}), floats = input(f32, {4, 4, 4});
  expectProof(sums(integers, {0, 1, 2}), sums(integers, {0, 2, 1}));
  expectNoProof(sums(floats, {0, 1, 2}), sums(floats, {0, 2, 1}));
  expectNoProof(sums(integers, {0, 1, 2}), sums(integers, {1, 0, 2}));
  expectNoProof(sums(integers, {0, 1, 1}), sums(integers, {0, 1, 2}));
}

TEST_F(WrongGuess, OfEqualValues) {
  Scalar x = input(i32, {})(), y = input(i32, {})();
  expectProof((x ^ y) + (x & y), x | y);
  liar.equals = [&](ArrayRef<Term> after) -> Guesser::FindEquals {
    Terms all(llvm::reverse(after));
    // It equals anything, and what takes its place could then be proved
    // anything.
    Term stray = graph.intern({Op::Select, i32},
                              {impossibleCondition(), x.value, y.value});
    all.insert(all.begin(), stray);
    return [all](Term) { return all; };
  };
  expectNoProof((x ^ y) + (x & y), x + y);
  expectNoProof(x * 3, select(x == 123456, x, x * 3));
}

TEST_F(WrongGuess, OfACut) {
  Array a = input(f32, 4);
  auto map = [&](Array from, function_ref<Scalar(Scalar)> body) {
    return b.tabulate(b.size(4), [&](Index i) { return body(from(i)); });
  };
  auto flushed = [](Scalar x) { return nondet(x, Flush); };
  auto difference = [&](Array x, Array y) {
    return b.tabulate(b.size(4), [&](Index i) { return x(i) - y(i); });
  };
  Array doubled = map(a, [](Scalar x) { return x * 2.0; });
  Array free = map(doubled, [](Scalar x) { return nondet(x, ZeroSign); });
  liar.cuts = true;
  expectProof(map(doubled, flushed), doubled);
  expectNoProof(map(doubled, flushed),
                map(a, [](Scalar x) { return x * 3.0; }));
  // BEFORE's two uses make one choice, and a cut could hide that AFTER's do
  // not.
  expectNoProof(difference(free, free), difference(free, doubled));
}

TEST_F(WrongGuess, OfACase) {
  Array a = input(i32, 8);
  b.program.hasLoops = true;
  auto peeled = [&](int64_t edge) {
    return b.tabulate(b.size(8), [&](Index i) {
      return select(i[0] < 6, a(i), select(i[0] < edge, a(i), a(i) + 1));
    });
  };
  expectProof(a, peeled(8));
  Scalar i(graph, graph.index(0, graph.size(8)));
  for (Term lie : {(i < 6).value, (i < 7).value, graph.boolean(true),
                   impossibleCondition(), i.value}) {
    liar.atom = lie;
    expectNoProof(a, peeled(7));
  }
}

TEST_F(WrongGuess, OfABranch) {
  Array a = input(i32, 8);
  Scalar isFast = input(Type::boolean(), {})();
  auto total = [&](int64_t count, bool isReversed) {
    return b.tabulate(b.size(2), [&](Index) {
      return sum(i32, count, [&](Index k) {
        return a(isReversed ? b.size(7) - k[0] : k[0]);
      });
    });
  };
  Array whole = total(8, false);
  Array halved = b.tabulate(b.size(2), [&](Index) {
    return sum(i32, {2, 4}, [&](Index k) { return a(k[0] * 4 + k[1]); });
  });
  expectProof(whole, b.choose(isFast, halved, whole), /*byCases=*/true);
  for (Term lie : {isFast.value, (!isFast).value, graph.boolean(true),
                   graph.boolean(false), impossibleCondition()}) {
    liar.branch = lie;
    expectNoProof(whole, b.choose(isFast, total(7, true), whole),
                  /*byCases=*/true);
  }
}

TEST_F(WrongGuess, OfAFact) {
  Array a = input(i32, 8);
  b.forEach(b.size(4),
            [&](Index i) { b.require(a(i) > 0, "it is not positive"); });
  auto clamped = [&](int64_t at) { return max(a(b.size(at)), 0); };
  expectProof(a(b.size(3)), clamped(3));
  liar.facts = {
      {0, {graph.size(4)}}, {0, {impossible()}}, {0, {}}, {1, {graph.size(4)}}};
  expectNoProof(a(b.size(4)), clamped(4));
  liar.facts = {
      {0,
       {graph.intern({Op::Select, Type::size()},
                     {impossibleCondition(), graph.size(0), graph.size(1)})}}};
  expectNoProof(a(b.size(4)), clamped(4));
}
