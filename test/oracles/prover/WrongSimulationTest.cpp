// Whatever the search says of which store is which, a wrong pair of loops gets
// no proof by induction.

#include "driver/check/Signature.h"
#include "driver/input/Functions.h"
#include "driver/input/Source.h"
#include "oracles/prover/Induction.h"
#include "oracles/search/Search.h"
#include "oracles/smt/Solver.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>
#include <random>

using namespace isomer;

namespace {
/// Changes one part of the honest guess.
struct Liar : Search {
  Liar(Graph &graph, uint64_t seed) : Search(graph), random(seed) {}

  Term anyCounter(const Trace &trace, const Trace::Step &step) {
    const Trace::Loop &loop = step.loops[random() % step.loops.size()];
    Scalar trip(trace.graph, loop.counter), count(trace.graph, loop.count);
    Scalars all{trip,         trip + 1,     trip - 1, count - 1 - trip,
                trip.like(0), min(trip, 99)};
    return all[random() % all.size()].value;
  }

  std::optional<Simulation> simulate(const Trace &before,
                                     const Trace &after) override {
    std::optional<Simulation> guess = Search::simulate(before, after);
    if (!guess)
      return guess;
    size_t number = random() % after.stores.size();
    Simulation::OfStore &own = guess->stores[number];
    if (random() % 4 == 0)
      own.moment.store = random() % before.stores.size();
    for (Term &counter : own.moment.counters)
      counter =
          random() % 2 ? counter : anyCounter(after, after.stores[number]);
    for (Term &counter : own.inverse)
      counter = random() % 2
                    ? counter
                    : anyCounter(before, before.stores[own.moment.store]);
    for (size_t &version : llvm::make_second_range(own.versions))
      version = random() % 3 ? version : random() % before.versions.size();
    return guess;
  }

  std::mt19937_64 random;
};
} // namespace

/// Adds the element at `from` to that at `to`, for each `%i` up to `end`.
static std::string loop(StringRef end, StringRef from, StringRef to) {
  return llvm::formatv(R"(
  affine.for %i = 1 to {0} {{
    %x = affine.load %a[{1}] : memref<?xi32>
    %y = affine.load %a[{2}] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[{2}] : memref<?xi32>
  })",
                       end, from, to);
}

/// The number of searches that get a proof. The first is honest.
static unsigned numProofs(StringRef first, StringRef second,
                          unsigned numSearches) {
  std::string text;
  for (auto [name, body] : {std::pair("f", first), {"g", second}})
    text += llvm::formatv(
        "func.func @{0}(%a: memref<?xi32>, %n: index) {{{1}\nreturn\n}\n", name,
        body);
  Chunk chunk{"loops.mlir", 1, text};
  Source source(chunk, {});
  std::vector<Function> functions = functionsOf(source.module());
  FunctionPair pair({.keepsLoops = true}, FloatPolicy::Spec, {});
  llvm::cantFail(pair.inputs.declare(
      argumentsOf(functions[0].op, functions[1].op,
                  [&](auto name) { return source.nameOf(name); })));
  pair.translate(functions[0].op, functions[1].op, {});
  EXPECT_EQ(pair.failure, std::nullopt);
  Solver solver(pair.graph, Deadline(600), 60);
  unsigned count = 0;
  for (unsigned seed = 0; seed < numSearches; ++seed) {
    Search honest(pair.graph);
    Liar liar(pair.graph, seed);
    count += bool(proveByInduction(pair.problem, seed ? liar : honest, solver));
  }
  return count;
}

TEST(WrongSimulation, GetsNoProof) {
  constexpr unsigned numSearches = 60;
  std::string prefixSum = loop("%n", "%i - 1", "%i");
  StringRef shorter = "affine_map<()[n] -> (n - 1)>()[%n]";
  EXPECT_EQ(numProofs(prefixSum, prefixSum, 1), 1U);
  // Some lies are the truth, so they reach the check.
  EXPECT_GT(numProofs(prefixSum, prefixSum, numSearches), 1U);
  for (const std::string &wrong :
       {loop(shorter, "%i - 1", "%i"),
        loop("min affine_map<()[n] -> (n, 100)>()[%n]", "%i - 1", "%i"),
        loop("%n", "symbol(%n) - %i - 1", "symbol(%n) - %i"),
        loop("%n", "%i", "%i"), prefixSum + prefixSum}) {
    EXPECT_EQ(numProofs(prefixSum, wrong, numSearches), 0U) << wrong;
    EXPECT_EQ(numProofs(wrong, prefixSum, numSearches), 0U) << wrong;
  }
}
