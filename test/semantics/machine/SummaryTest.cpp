// Random loop nests mean the same with summaries as unrolled.

#include "oracles/interpreter/Interpreter.h"
#include "semantics/machine/Machine.h"

#include "gtest/gtest.h"

#include <random>

using namespace isomer;

static constexpr Type i16 = Type::integer(16);
static constexpr int64_t side = 10;

namespace {
/// Builds one program for each seed. A body may be built many times, so each
/// takes its choices from a seed of its own.
class Nest {
public:
  Nest(Graph &graph, const TranslationConfig &config, ArrayRef<Array> inputs,
       Scalar extent)
      : b(graph, FloatPolicy::Exact, config), extent(extent) {
    for (Array input : inputs)
      views.push_back(b.allocate(input, Buffer::Heap));
    views.push_back(
        b.allocate(b.splat(b.size(side), b.poison(i16)), Buffer::Heap));
  }

  /// Nothing if the fuel runs out.
  std::optional<Program> build(uint64_t seed) {
    b.program.results = {block(seed, {}, b.constant(i16, 1))};
    for (const View &view : views)
      b.program.results.push_back(b.load(view));
    EXPECT_EQ(b.failure.has_value(), b.isOutOfFuel);
    return b.failure ? std::nullopt : std::optional(b.program);
  }

private:
  using Random = std::minstd_rand;

  static int64_t anyOf(Random &random, std::initializer_list<int64_t> choices) {
    return choices.begin()[random() % choices.size()];
  }

  Scalar coordinate(Random &random, Index loops) {
    int64_t slope = anyOf(random, {1, 1, 1, 1, 2, -1, 0});
    Scalar at = b.size(slope < 0 ? side - 1 : anyOf(random, {0, 0, 0, 1}));
    for (int64_t n = anyOf(random, {1, 1, 1, 2}); n > 0 && !loops.empty(); --n)
      at = at + loops[random() % loops.size()] * slope;
    return at;
  }

  std::pair<View, Scalars> place(Random &random, Index loops) {
    const View &view = views[random() % views.size()];
    Scalars position;
    for (unsigned dim = 0; dim < view.rank(); ++dim)
      position.push_back(coordinate(random, loops));
    if (view.rank() < 2 || random() % 8 != 0)
      return {view, position};
    return {view.reinterpreted(b.size(side * side), {b.size(0), {b.size(1)}}),
            {position[0] * side + position[1]}};
  }

  /// Neither commutative nor associative, so that the order shows.
  static Scalar mix(Scalar x, Scalar y) { return x * 3 + y; }

  Scalar statement(Random &random, Index loops, Scalar value) {
    auto [target, at] = place(random, loops);
    if (auto [source, from] = place(random, loops); random() % 4 != 0)
      value = random() % 2 ? mix(value, b.load(source, from))
                           : b.load(source, from);
    Scalar stored = random() % 2 ? mix(b.load(target, at), value) : value;
    Scalar runs = b.boolean(true);
    if (random() % 8 == 0)
      runs = random() % 2 ? coordinate(random, loops) < 3
                          : b.definite(value > 0, "the condition");
    if (random() % 8 != 0)
      b.when(runs, [&] { b.store(target, at, stored); });
    return value;
  }

  Scalar loop(Random &random, Index loops, Scalar value) {
    Scalar count = random() % 3 ? b.size(anyOf(random, {2, 3, 4})) : extent;
    if (!loops.empty() && random() % 8 == 0)
      count = loops.back();
    int64_t tile = anyOf(random, {1, 1, 2, 3});
    bool carries = random() % 4 == 0;
    Loop::Order order =
        random() % 8 || carries ? Loop::Sequential : Loop::Parallel;
    uint64_t seed = random();
    auto body = [&](Scalar i, ArrayRef<Array> state) {
      Scalars inner(loops);
      inner.push_back(i);
      Scalar next = block(seed, inner, carries ? state[0]() : value);
      return Arrays{carries ? next : state[0]()};
    };
    if (tile == 1)
      return b.repeat({count, order}, Array(value), body)[0]();
    auto tileBody = [&](Scalar t, ArrayRef<Array> outer) {
      return b.repeat({min(count - t * tile, tile), order}, outer,
                      [&](Scalar i, ArrayRef<Array> state) {
                        return body(t * tile + i, state);
                      });
    };
    return b.repeat({ceilDiv(count, b.size(tile)), order}, Array(value),
                    tileBody)[0]();
  }

  Scalar block(uint64_t seed, Index loops, Scalar value) {
    Random random(seed);
    random.discard(3);
    for (int64_t n = anyOf(random, {1, 1, 1, 2}); n > 0; --n)
      value = random() % 3 >= loops.size() ? loop(random, loops, value)
                                           : statement(random, loops, value);
    return value;
  }

  Machine b;
  Scalar extent;
  std::vector<View> views;
};
} // namespace

static void expectSame(Interpreter &interpreter, Array expected, Array actual) {
  const Tensor &poison = interpreter.array(expected.poison);
  Shape position(poison.shape.size(), 0);
  do {
    ASSERT_EQ(interpreter.array(actual.poison).at(position),
              poison.at(position));
    if (poison.at(position).isZero())
      ASSERT_EQ(interpreter.array(actual.values).at(position),
                interpreter.array(expected.values).at(position));
  } while (nextPosition(position, poison.shape));
}

TEST(Summary, AgreesWithUnrolling) {
  const char *wanted = getenv("ISOMER_TEST_PROGRAMS");
  uint64_t numPrograms = wanted ? std::stoull(wanted) : 400;
  uint64_t numDefined = 0, numUnbounded = 0;
  for (uint64_t seed = 1; seed <= numPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Graph graph;
    Scalar extent(graph, graph.newExtent());
    std::mt19937_64 random(seed);
    Valuation valuation;
    Arrays inputs;
    for (unsigned rank : {1, 2, 2}) {
      Shape shape(rank, side);
      inputs.emplace_back(
          graph, graph.newInput(i16, graph.sizes(shape)),
          graph.tabulate(graph.sizes(shape), graph.boolean(false)));
      Tensor &tensor = valuation.inputs.emplace_back(Tensor::dense(i16, shape));
      std::generate_n(tensor.data(), tensor.numBytes(), std::ref(random));
    }

    TranslationConfig general, unrolled;
    unrolled.summarizes = false;
    std::optional<Program> built =
        Nest(graph, general, inputs, extent).build(seed);
    if (!built)
      continue;
    const Program &summarized = *built;
    numUnbounded += llvm::none_of(summarized.requirements,
                                  [](const auto &r) { return r.maxTrips > 0; });
    for (int64_t n : {0, 1, 3, 5}) {
      Program expected = Nest(graph, unrolled, inputs, {graph, graph.size(n)})
                             .build(seed)
                             .value_or(Program());
      valuation.extents = {n};
      Budget budget;
      Interpreter interpreter(graph, valuation, budget);
      const Requirement *broken = interpreter.findViolation(summarized);
      if (broken && broken->maxTrips > 0)
        continue;
      ASSERT_EQ(broken != nullptr,
                interpreter.findViolation(expected) != nullptr);
      if (broken)
        continue;
      ++numDefined;
      for (auto [x, y] : llvm::zip_equal(expected.results, summarized.results))
        expectSame(interpreter, x, y);
      ASSERT_FALSE(interpreter.hasStopped());
    }
  }
  EXPECT_GT(numDefined, numPrograms);
  EXPECT_GT(numUnbounded, numPrograms / 2);
}
