#include "oracles/testing/Shrink.h"

#include <cmath>
#include <cstring>

using namespace isomer;

/// Up to this many input elements, a difference may move to another position.
static constexpr uint64_t smallInputs = 1 << 14;

namespace {
class Shrinker {
public:
  Shrinker(const Graph &graph, Judge &judge, Counterexample found,
           Budget budget)
      : graph(graph), judge(judge), best(std::move(found)), budget(budget) {}

  Counterexample run();

private:
  bool isSpent() const {
    return budget.fuel == 0 || budget.deadline.hasPassed();
  }
  bool accept(const Valuation &candidate);
  bool acceptInput(size_t input, Tensor tensor);
  bool acceptExtents(const Shape &extents);
  bool shrinkExtent(size_t number);
  bool makeSplat(size_t input);
  void clear(size_t input, ArrayRef<uint32_t> offsets);
  void simplifyElements(size_t input);
  void shrinkCount(size_t input);

  const Graph &graph;
  Judge &judge;
  Counterexample best;
  Budget budget;
};
} // namespace

bool Shrinker::accept(const Valuation &candidate) {
  uint64_t size = 0;
  for (const Tensor &tensor : candidate.inputs)
    size = llvm::SaturatingAdd(size, tensor.numElements());
  budget.fuel -= std::min(budget.fuel, candidate.numBytes() / 8);
  if (isSpent())
    return false;
  Trial trial = judge.runAt(candidate, budget, best.difference);
  if (trial.outcome != Trial::Differs && size <= smallInputs)
    trial = judge.run(candidate, budget);
  if (trial.outcome != Trial::Differs ||
      trial.difference.kind != best.difference.kind)
    return false;
  best = {candidate, trial.difference};
  return true;
}

bool Shrinker::acceptInput(size_t input, Tensor tensor) {
  Valuation candidate = best.valuation;
  candidate.inputs[input] = std::move(tensor);
  return accept(candidate);
}

/// The corner of `tensor` that has this shape: the first one, or the last.
static Tensor crop(const Tensor &tensor, ArrayRef<int64_t> shape,
                   bool keepsEnd) {
  Shape position(shape.size(), 0);
  if (ArrayRef(tensor.shape) == shape)
    return tensor;
  Tensor result =
      Tensor::splat(tensor.type, shape, tensor.type.load(tensor.data()));
  if (tensor.isSplat() || volume(shape) == 0 ||
      volume(shape) > Tensor::maxDenseElements)
    return result;
  do {
    Shape from = position;
    for (auto [at, small, large] : llvm::zip(from, shape, tensor.shape))
      at += keepsEnd ? large - small : 0;
    result.set(position, tensor.at(from));
  } while (nextPosition(position, shape));
  return result;
}

bool Shrinker::acceptExtents(const Shape &extents) {
  for (bool keepsEnd : {false, true}) {
    Valuation candidate{extents, {}};
    for (auto [input, tensor] :
         llvm::zip(graph.inputs(), best.valuation.inputs))
      candidate.inputs.push_back(
          crop(tensor, candidate.shapeOf(input), keepsEnd));
    if (accept(candidate))
      return true;
  }
  return false;
}

bool Shrinker::shrinkExtent(size_t number) {
  int64_t extent = best.valuation.extents[number];
  for (int64_t cut = extent - 1; cut > 0 && !isSpent(); cut /= 2) {
    // Equal extents often have to stay equal.
    Shape together = best.valuation.extents, alone = together;
    llvm::replace(together, extent, extent - cut);
    alone[number] = extent - cut;
    if (acceptExtents(together) || (alone != together && acceptExtents(alone)))
      return true;
  }
  return false;
}

/// Plainer values than `bits`, the plainest first.
static SmallVector<APInt> plainerThan(Type type, const APInt &bits) {
  SmallVector<APInt> values;
  for (int64_t number : {0, 1, -1, 2, -2, 3, -3, 4})
    values.push_back(type.encodeInteger(number));
  double number = type.decode(bits);
  if (std::isnan(number))
    values.push_back(type.encode(NAN));
  if (type.isFloat() && std::isfinite(number) && number != 0) {
    double unit = std::pow(10, std::floor(std::log10(std::abs(number))));
    for (double rounded :
         {std::copysign(unit, number), std::round(number / unit) * unit,
          std::round(number / unit * 10) * unit / 10})
      if (std::isfinite(type.decode(type.encode(rounded))))
        values.push_back(type.encode(rounded));
  }
  values.erase(llvm::find(values, bits), values.end());
  return values;
}

bool Shrinker::makeSplat(size_t input) {
  Tensor tensor = best.valuation.inputs[input];
  APInt first = tensor.type.load(tensor.data());
  SmallVector<APInt> choices = plainerThan(tensor.type, first);
  if (!tensor.isSplat())
    choices = {tensor.type.encodeInteger(0), tensor.type.encodeInteger(1)};
  return llvm::any_of(choices, [&](const APInt &bits) {
    return acceptInput(input, Tensor::splat(tensor.type, tensor.shape, bits));
  });
}

/// The row-major offsets of the elements of a dense tensor that are not zero.
static std::vector<uint32_t> nonZeros(const Tensor &tensor) {
  std::vector<uint32_t> offsets;
  size_t size = tensor.type.storageBytes();
  for (size_t byte = 0; byte < tensor.numBytes(); ++byte)
    if (tensor.data()[byte] != 0 &&
        (offsets.empty() || offsets.back() != byte / size))
      offsets.push_back(byte / size);
  return offsets;
}

/// Zeroes as many of these elements as it can.
void Shrinker::clear(size_t input, ArrayRef<uint32_t> offsets) {
  if (offsets.empty() || isSpent())
    return;
  Tensor tensor = best.valuation.inputs[input];
  tensor.makeWritable();
  size_t size = tensor.type.storageBytes();
  for (uint32_t offset : offsets)
    std::memset(tensor.data() + offset * size, 0, size);
  if (acceptInput(input, std::move(tensor)) || offsets.size() == 1)
    return;
  clear(input, offsets.drop_front(offsets.size() / 2));
  clear(input, offsets.take_front(offsets.size() / 2));
}

void Shrinker::simplifyElements(size_t input) {
  auto current = [&]() -> Tensor & { return best.valuation.inputs[input]; };
  Type type = current().type;
  Shape shape = current().shape;
  if (volume(shape) == 0 || volume(shape) > Tensor::maxDenseElements)
    return;
  current().makeWritable();
  clear(input, nonZeros(current()));

  std::vector<uint32_t> offsets = nonZeros(current());
  // Several elements that matter are plainest if they are all the same.
  for (uint32_t offset :
       ArrayRef(offsets).take_front(offsets.size() > 1 ? 4 : 0))
    if (acceptInput(input,
                    Tensor::splat(type, shape,
                                  current().at(positionAt(offset, shape))))) {
      makeSplat(input);
      return;
    }
  for (size_t i = 0; i < offsets.size() && !isSpent(); ++i) {
    Shape position = positionAt(offsets[i], shape);
    for (const APInt &bits : plainerThan(type, current().at(position))) {
      Tensor tensor = current();
      tensor.set(position, bits);
      if (acceptInput(input, std::move(tensor)))
        break;
    }
  }
}

/// A lone integer may be a number of trips, whose least is the one to show.
void Shrinker::shrinkCount(size_t input) {
  const Tensor tensor = best.valuation.inputs[input];
  if (!tensor.shape.empty() || !tensor.type.isInteger() ||
      !tensor.at({}).isIntN(16) || tensor.at({}).isNegative())
    return;
  for (int64_t count = tensor.at({}).getSExtValue(), cut = count / 2;
       cut > 0 && count > 4; cut /= 2)
    while (count - cut > 4 &&
           acceptInput(input,
                       Tensor::splat(tensor.type, {},
                                     tensor.type.encodeInteger(count - cut))))
      count -= cut;
}

Counterexample Shrinker::run() {
  for (size_t number = 0; number < best.valuation.extents.size(); ++number)
    while (shrinkExtent(number))
      ;
  size_t count = best.valuation.inputs.size();
  // Zeros in one input can free another, so go round twice.
  for (size_t i = 0; i < 2 * count; ++i)
    makeSplat(i % count);
  for (size_t i = 0; i < 2 * count; ++i)
    if (!best.valuation.inputs[i % count].isSplat())
      simplifyElements(i % count);
  for (size_t i = 0; i < count; ++i)
    shrinkCount(i);
  return best;
}

Counterexample isomer::shrink(const Graph &graph, Judge &judge,
                              Counterexample found, Budget budget) {
  return Shrinker(graph, judge, std::move(found), budget).run();
}
