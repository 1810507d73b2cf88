#include "oracles/strategy/Concretization.h"
#include "oracles/interpreter/Tensor.h"
#include "semantics/core/Fold.h"

#include "llvm/ADT/DenseSet.h"

#include <random>

using namespace isomer;

static constexpr uint64_t maxCombinations = 1500;
static constexpr size_t manySamples = 200, fewSamples = 8;
/// How far below zero an integer argument goes.
static constexpr int64_t lowestArgument = -4;
static constexpr int64_t leastLimit = 5;
/// A larger divisor is taken for arithmetic, and not for a tile size.
static constexpr int64_t maxTile = 4096;
/// Tests go twice past a small landmark, which may be a period.
static constexpr int64_t smallLandmark = 1024, maxLandmark = 1 << 16;

/// The terms that say how often something is repeated.
static Terms countsIn(const Problem &problem) {
  Terms counts;
  for (const Requirement &requirement : problem.before.requirements)
    if (requirement.maxTrips > 0)
      counts.push_back(requirement.holds);
  walkValues(problem.roots(), [&](Term term) {
    if (term->op == Op::Fold)
      counts.append(Fold(term).inner);
    return true;
  });
  return counts;
}

bool isomer::hasUnknownCount(const Problem &problem) {
  return !llvm::all_of(countsIn(problem),
                       [](Term n) { return n->isConstant(); });
}

int64_t isomer::largestTile(const Instance &instance) {
  int64_t tile =
      std::max(instance.before.largestStep, instance.after.largestStep);
  walkValues(countsIn(instance.problem), [&](Term term) {
    if (term->op == Op::FloorDiv && term->operands[1]->range.high <= maxTile)
      tile =
          std::max(tile, static_cast<int64_t>(term->operands[1]->range.high));
    return term->op != Op::Fold;
  });
  return std::min<int64_t>(tile, INT32_MAX);
}

Concretization::Concretization(const Instance &instance) {
  Terms aliases = instance.problem.extentAliases();
  auto resolve = [&](Term term) {
    return term->op == Op::Extent ? aliases[term->attribute] : term;
  };
  llvm::DenseSet<Term> used;
  int64_t landmark = 0;
  walkValues(countsIn(instance.problem), [&](Term term) {
    used.insert(resolve(term));
    if (term->isConstant() && term->type.isSize() &&
        term->value.abs().ule(maxLandmark))
      landmark = std::max(landmark, std::abs(term->value.getSExtValue()));
    return term->op != Op::Input;
  });
  landmarks.insert(landmark);
  for (const Program *side : {&instance.before, &instance.after})
    landmarks.insert(side->landmarks.begin(),
                     side->landmarks.upper_bound(maxLandmark));

  llvm::DenseMap<Term, size_t> numbers;
  for (const auto &[name, term, isPlace] : instance.variables) {
    Term variable = resolve(term);
    if (variable->isConstant() || !used.contains(variable))
      continue;
    auto [number, isNew] = numbers.try_emplace(variable, ranges.size());
    unsigned width = variable->type.width;
    if (isNew)
      ranges.push_back({{},
                        {llvm::minIntN(width), llvm::maxIntN(width)},
                        variable->op == Op::Extent});
    ranges[number->second].names.push_back(name);
  }

  tile = largestTile(instance);
  chooseLimit();
}

Concretization Concretization::reduced(
    llvm::function_ref<bool(const Values &)> suffices) const {
  Concretization fewer = *this;
  for (size_t i = ranges.size(); i-- > 0 && fewer.size() > 1;) {
    Concretization without = fewer;
    without.ranges.erase(without.ranges.begin() + static_cast<ptrdiff_t>(i));
    if (suffices(without.valuesOf(Shape(without.size(), tile + 2))))
      fewer = without;
  }
  fewer.chooseLimit();
  return fewer;
}

void Concretization::chooseLimit() {
  limit = std::max(2 * tile + 1, leastLimit);
  while (count(limit) > maxCombinations && limit > tile + 1)
    limit = std::max(tile + 1, limit * 7 / 8);
}

Bound Concretization::boundOf(const Range &range, int64_t most) const {
  auto clamp = [&](int64_t number) {
    return static_cast<int64_t>(
        std::clamp<Interval::Bound>(number, range.type.low, range.type.high));
  };
  return {range.names[0], range.isExtent ? 0 : clamp(lowestArgument),
          clamp(most)};
}

std::vector<Bound> Concretization::bounds() const {
  std::vector<Bound> all;
  for (const Range &range : ranges)
    all.push_back(boundOf(range, limit));
  return all;
}

uint64_t Concretization::count(int64_t most) const {
  Shape shape;
  for (const Range &range : ranges)
    shape.push_back(boundOf(range, most).max - boundOf(range, most).min + 1);
  return volume(shape);
}

bool Concretization::isComplete() const {
  return count(limit) <= maxCombinations;
}

Concretization::Values
Concretization::valuesOf(ArrayRef<int64_t> numbers) const {
  Values values;
  for (auto [range, number] : llvm::zip_equal(ranges, numbers))
    for (const std::string &name : range.names)
      values[name] = number;
  return values;
}

static void sortBySize(std::vector<Concretization::Values> &all) {
  std::ranges::sort(all, {}, [](const Concretization::Values &values) {
    int64_t size = 0;
    for (int64_t number : llvm::make_second_range(values))
      size += std::abs(number);
    return std::pair(size, values);
  });
}

std::vector<Concretization::Values>
Concretization::sample(int64_t most, size_t number, uint64_t seed) const {
  std::mt19937_64 random(seed);
  std::vector<Values> all;
  while (all.size() < number) {
    // Loops nest, so most samples are large along few of the ranges.
    uint64_t rarity = 1 + random() % ranges.size();
    Shape numbers;
    for (const Range &range : ranges) {
      Bound bound = boundOf(range, random() % rarity == 0 ? most : 3);
      numbers.push_back(
          bound.min +
          static_cast<int64_t>(random() % (bound.max - bound.min + 1)));
    }
    all.push_back(valuesOf(numbers));
  }
  sortBySize(all);
  return all;
}

std::vector<Concretization::Values> Concretization::smallest() const {
  std::vector<Values> all;
  for (int64_t most : {1, 2, 4, 0}) {
    Shape numbers;
    for (const Range &range : ranges)
      numbers.push_back(boundOf(range, most).max);
    if (!empty())
      all.push_back(valuesOf(numbers));
  }
  for (size_t i = 0; i < ranges.size(); ++i)
    for (int64_t least : {0, -1})
      if (Shape numbers(ranges.size(), 1);
          least == 0 ? ranges.size() > 1 : !ranges[i].isExtent) {
        numbers[i] = least;
        all.push_back(valuesOf(numbers));
      }
  return all;
}

std::vector<Concretization::Values>
Concretization::beyond(uint64_t seed) const {
  return sample(4 * limit, fewSamples, seed);
}

std::vector<Concretization::Values>
Concretization::pastLandmarks(int64_t tried) const {
  std::vector<Values> all;
  for (int64_t landmark : landmarks)
    for (auto [i, range] : llvm::enumerate(ranges)) {
      Shape numbers(ranges.size(), 2);
      numbers[i] = boundOf(range, landmark < smallLandmark ? 2 * landmark + 3
                                                           : landmark + 2)
                       .max;
      if (numbers[i] > leastLimit && (!range.isExtent || landmark >= tried))
        all.push_back(valuesOf(numbers));
    }
  return all;
}

std::vector<Concretization::Values> Concretization::all(uint64_t seed) const {
  if (!isComplete())
    return sample(2 * limit + 1, manySamples, seed);
  std::vector<Bound> limits = bounds();
  Shape shape, position(limits.size(), 0);
  for (const Bound &bound : limits)
    shape.push_back(bound.max - bound.min + 1);
  std::vector<Values> all;
  do {
    Shape numbers;
    for (auto [bound, offset] : llvm::zip_equal(limits, position))
      numbers.push_back(bound.min + offset);
    all.push_back(valuesOf(numbers));
  } while (nextPosition(position, shape));
  sortBySize(all);
  return all;
}
