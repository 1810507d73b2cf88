#include "oracles/testing/Stagewise.h"
#include "oracles/testing/Comparison.h"

#include <cmath>

using namespace isomer;

namespace {
/// A few elements, spread over a tensor, by which to recognise it.
struct Sample {
  explicit Sample(const Tensor &tensor) : tensor(tensor) {
    constexpr uint64_t count = 16, goldenRatio = 0x9E3779B97F4A7C15;
    uint64_t size = tensor.numElements();
    for (uint64_t i = 0; i < std::min(count, size); ++i)
      values.push_back(tensor.type.decode(tensor.at(positionAt(
          size <= count ? i : i * goldenRatio % size, tensor.shape))));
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

  bool run(const Stage *&suspect);

private:
  /// A term that stands for `value`, and for nothing that BEFORE computes.
  Term placeholder(Term like, const Tensor &value);
  bool allows(Array before, Term values, Term poison);
  bool follow(const Stage &stage, ArrayRef<Sample> candidates);

  const Problem &problem;
  Graph &graph;
  Interpreter &plain;
  Interpreter steered;
  Enclosure enclosure;
  uint64_t numPlaceholders = 0;
};
} // namespace

Term Stagewise::placeholder(Term like, const Tensor &value) {
  Term term = graph.intern(
      {Op::Input, value.type, ~numPlaceholders++, like->rank}, like->extents());
  steered.bind(term, value);
  return term;
}

bool Stagewise::allows(Array before, Term values, Term poison) {
  Comparison comparison(before, {graph, values, poison}, problem.policy);
  if (!steered.array(comparison.mismatches()).find(true))
    return !steered.hasStopped();
  return !steered.array(comparison.violations(enclosure)).find(true) &&
         comparison.isConvincing(steered, enclosure);
}

bool Stagewise::follow(const Stage &stage, ArrayRef<Sample> candidates) {
  if (!stage.values->isLoose)
    return true;
  Sample own(steered.array(stage.values));
  const Sample *nearest = nullptr;
  double least = HUGE_VAL;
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
  enclosure.pin(stage.values);
  return true;
}

bool Stagewise::run(const Stage *&suspect) {
  std::vector<Sample> candidates;
  for (const Stage &stage : problem.after.stages)
    candidates.emplace_back(plain.array(stage.values));
  for (const Stage &stage : problem.before.stages)
    if (!follow(stage, candidates) && !suspect && !steered.hasStopped())
      suspect = &stage;

  for (auto [before, after] :
       llvm::zip_equal(problem.before.outputs(), problem.after.outputs()))
    if (!allows(before, placeholder(before.values, plain.array(after.values)),
                placeholder(before.values, plain.array(after.poison))))
      return false;
  return !plain.hasStopped();
}

bool isomer::agreesStagewise(const Problem &problem, Interpreter &plain,
                             const Stage *&suspect) {
  return Stagewise(problem, plain).run(suspect);
}
