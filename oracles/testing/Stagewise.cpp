#include "oracles/testing/Stagewise.h"
#include "oracles/testing/Comparison.h"

#include <cmath>
#include <queue>

using namespace isomer;

static constexpr unsigned maxLostStages = 8;
static constexpr uint64_t maxLostFuel = 1'000'000'000;
/// The enclosure of a stage takes some forty times as long as the stage. Past
/// this, it is taken at so many of the worst elements and so many others.
static constexpr uint64_t costlyStage = 1'000'000'000, numProbes = 128;

/// Spreads 0, 1, 2… evenly over the elements.
static Shape spreadPosition(uint64_t i, const Tensor &tensor) {
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  return positionAt(i * goldenRatio % tensor.numElements(), tensor.shape);
}

/// The positions at which two tensors of one shape are furthest apart.
static std::vector<Shape> worstPositions(const Tensor &a, const Tensor &b) {
  std::priority_queue<std::pair<double, uint64_t>> nearestFirst;
  Shape at(a.shape.size(), 0);
  for (uint64_t i = 0; i < a.numElements(); ++i, nextPosition(at, a.shape)) {
    double x = a.type.decode(a.at(at)), y = b.type.decode(b.at(at));
    if (x == y || (std::isnan(x) && std::isnan(y)))
      continue;
    nearestFirst.emplace(std::isnan(x - y) ? -HUGE_VAL : -std::abs(x - y), i);
    if (nearestFirst.size() > numProbes)
      nearestFirst.pop();
  }
  std::vector<Shape> positions;
  for (; !nearestFirst.empty(); nearestFirst.pop())
    positions.push_back(positionAt(nearestFirst.top().second, a.shape));
  return positions;
}

namespace {
/// A few elements, spread over a tensor, by which to recognise it.
struct Sample {
  explicit Sample(const Tensor &tensor) : tensor(tensor) {
    constexpr uint64_t count = 16;
    uint64_t size = tensor.numElements();
    for (uint64_t i = 0; i < std::min(count, size); ++i)
      values.push_back(tensor.type.decode(
          tensor.at(size <= count ? positionAt(i, tensor.shape)
                                  : spreadPosition(i, tensor))));
  }

  double distance(const Sample &other) const {
    if (tensor.type != other.tensor.type || tensor.shape != other.tensor.shape)
      return HUGE_VAL;
    double sum = 0;
    for (auto [a, b] : llvm::zip_equal(values, other.values))
      if (a != b && !(std::isnan(a) && std::isnan(b)))
        sum += std::fmin(std::abs(a - b) / (std::abs(a) + std::abs(b)), 1);
    return sum;
  }

  Tensor tensor;
  SmallVector<double, 16> values;
};

class Stagewise {
public:
  Stagewise(const Problem &problem, Interpreter &plain)
      : problem(problem), graph(problem.graph), plain(plain),
        steered(plain.restarted()), enclosure(graph, problem.policy) {}

  bool run(ArrayRef<Tensor> stages, const Stage *&suspect);

private:
  /// A term that stands for `value`, and for nothing that BEFORE computes.
  Term placeholder(Term like, const Tensor &value);
  bool allows(Array before, Term values, Term poison);
  bool allowsProbes(const Comparison &comparison, Term own, Term other);
  bool follow(const Stage &stage, ArrayRef<Sample> candidates);

  const Problem &problem;
  Graph &graph;
  Interpreter &plain;
  Interpreter steered;
  Enclosure enclosure;
  uint64_t numPlaceholders = 0;
  /// What had been used when the last stage was followed.
  uint64_t fuelWhenConcrete = 0;
};
} // namespace

Term Stagewise::placeholder(Term like, const Tensor &value) {
  Term term = graph.intern(
      {Op::Input, value.type, ~numPlaceholders++, like->rank}, like->extents());
  steered.bind(term, value);
  return term;
}

bool Stagewise::allowsProbes(const Comparison &comparison, Term own,
                             Term other) {
  Term violations = comparison.violations(enclosure);
  Term doubts = comparison.doubts(enclosure);
  std::vector<Shape> positions =
      worstPositions(steered.array(own), steered.array(other));
  double numDoubts = 0;
  for (uint64_t i = 0; i < numProbes; ++i) {
    positions.push_back(spreadPosition(i, steered.array(own)));
    numDoubts += steered.element(doubts, positions.back()).isOne() ? 1 : 0;
  }
  return numDoubts <= Comparison::toleratedDoubt * numProbes &&
         llvm::all_of(positions,
                      [&](const Shape &position) {
                        return steered.element(violations, position).isZero();
                      }) &&
         !steered.hasStopped();
}

bool Stagewise::allows(Array before, Term values, Term poison) {
  Comparison comparison(before, {graph, values, poison}, problem.policy);
  std::optional<Shape> mismatch =
      steered.array(comparison.mismatches()).find(true);
  if (!mismatch)
    return !steered.hasStopped();
  // Probes go by value, so they would miss an element that is poison.
  if (steered.fuelUsed() - fuelWhenConcrete > costlyStage &&
      !steered.array(poison).find(true))
    return allowsProbes(comparison, before.values, values);
  // One element is far cheaper than all, and usually settles a wrong stage.
  Term violations = comparison.violations(enclosure);
  return steered.element(violations, *mismatch).isZero() &&
         !steered.array(violations).find(true) &&
         comparison.isConvincing(steered, enclosure);
}

bool Stagewise::follow(const Stage &stage, ArrayRef<Sample> candidates) {
  Sample own(steered.array(stage.values));
  const Sample *nearest = nullptr;
  // An array that is far off in most places is some other value.
  double least = static_cast<double>(own.values.size()) / 16;
  for (const Sample &candidate : candidates)
    if (double distance = own.distance(candidate); distance < least) {
      nearest = &candidate;
      least = distance;
    }
  Term clean = graph.tabulate(stage.values->extents(), graph.boolean(false));
  if (!nearest || !allows({graph, stage.values, clean},
                          placeholder(stage.values, nearest->tensor), clean))
    return false;
  steered.bind(stage.values, nearest->tensor);
  enclosure.takeAsExact(stage.values);
  fuelWhenConcrete = steered.fuelUsed();
  return true;
}

bool Stagewise::run(ArrayRef<Tensor> stages, const Stage *&suspect) {
  std::vector<Sample> candidates(stages.begin(), stages.end());
  // AFTER may have fused a few stages away, so go on past those.
  unsigned numLost = 0;
  uint64_t fuelAtLoss = 0;
  for (const Stage &stage : problem.before.stages) {
    if (!stage.values->isNondeterministic)
      continue;
    numLost = follow(stage, candidates) ? 0 : numLost + 1;
    if (numLost == 1 && !suspect && !steered.hasStopped())
      suspect = &stage;
    if (numLost == 1)
      fuelAtLoss = steered.fuelUsed();
    if (numLost > maxLostStages ||
        (numLost > 0 && steered.fuelUsed() - fuelAtLoss > maxLostFuel))
      return false;
  }

  for (auto [before, after] :
       llvm::zip_equal(problem.before.outputs(), problem.after.outputs()))
    if (!allows(before, placeholder(before.values, plain.array(after.values)),
                placeholder(before.values, plain.array(after.poison))))
      return false;
  return !plain.hasStopped();
}

bool isomer::agreesStagewise(const Problem &problem, Interpreter &plain,
                             const Stage *&suspect) {
  std::vector<Tensor> stages;
  for (const Stage &stage : problem.after.stages)
    stages.push_back(plain.array(stage.values));
  return agreesStagewise(problem, plain, stages, suspect);
}

bool isomer::agreesStagewise(const Problem &problem, Interpreter &plain,
                             ArrayRef<Tensor> stages, const Stage *&suspect) {
  return Stagewise(problem, plain).run(stages, suspect);
}
