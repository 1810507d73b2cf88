// Inputs that are aimed at one kind of mistake, which random ones seldom show.

#include "oracles/testing/Generator.h"

#include <cmath>

using namespace isomer;

/// Random inputs reach every smaller extent and position.
static constexpr int64_t leastLandmark = 64;

Shape Generator::usualExtents() const {
  return defined.empty() ? resolveExtents(aliases, Shape(aliases.size(), 2))
                         : defined.front().extents;
}

Valuation Generator::positive(const Shape &extents) {
  Valuation valuation{extents, {}};
  for (const Input &input : graph.inputs()) {
    Shape shape = valuation.shapeOf(input);
    valuation.inputs.push_back(
        input.isPoison ? Tensor(input.array->type, shape, {})
                       : nextTensor(input, shape, Positive,
                                    volume(shape) > Tensor::maxDenseElements));
  }
  return valuation;
}

Valuation Generator::exact() {
  Valuation valuation = positive(defined.empty() ? uniform(2, 0).extents
                                                 : anyOf(defined).extents);
  for (Tensor &tensor : valuation.inputs) {
    uint64_t count = tensor.numElements();
    if (count < 2 || count > Tensor::maxDenseElements ||
        !tensor.type.isFloat() || oneIn(2))
      continue;
    Tensor sparse = Tensor::dense(tensor.type, tensor.shape);
    for (uint64_t n = count >> (1 + below(llvm::Log2_64(count))); n > 0; --n)
      sparse.set(positionAt(below(count), tensor.shape),
                 tensor.type.encodeInteger(1));
    tensor = sparse;
  }
  return valuation;
}

std::vector<Shape> Generator::landmarkExtents(uint64_t maxElements) const {
  std::vector<Shape> all;
  auto add = [&](const Shape &wanted) {
    Shape extents = resolveExtents(aliases, wanted);
    if (numElements({extents, {}}) <= maxElements &&
        !llvm::is_contained(all, extents))
      all.push_back(extents);
  };
  Shape usual = usualExtents(), ordered(landmarks.begin(), landmarks.end());
  // Those in the source come first, as an unrolled loop adds one for each trip.
  std::ranges::sort(ordered, {}, [&](int64_t landmark) {
    return std::pair(!problem.before.landmarks.contains(landmark) &&
                         !problem.after.landmarks.contains(landmark),
                     landmark);
  });
  for (int64_t landmark : ordered)
    if (landmark >= leastLandmark && landmark < INT32_MAX)
      for (int64_t extent : {landmark, landmark + 1}) {
        for (size_t number = 0; number < aliases.size(); ++number)
          for (Shape extents : {Shape(aliases.size(), 1), usual}) {
            extents[number] = extent;
            add(extents);
          }
        add(Shape(aliases.size(), extent));
      }
  return all;
}

std::vector<Generator::Spot> Generator::spots() const {
  std::vector<Spot> all;
  Valuation usual{usualExtents(), {}};
  for (auto [number, input] : llvm::enumerate(graph.inputs())) {
    Shape shape = usual.shapeOf(input);
    if (input.isPoison || isIdle(input, shape) || volume(shape) == 0 ||
        volume(shape) > Tensor::maxDenseElements)
      continue;
    for (auto [dim, extent] : llvm::enumerate(shape)) {
      std::set<int64_t> positions{0, extent - 1};
      for (int64_t landmark : landmarks)
        if (landmark > 0 && landmark < extent - 1)
          positions.insert({landmark - 1, landmark, landmark + 1});
      for (int64_t position :
           extent < leastLandmark / 4 ? std::set<int64_t>() : positions)
        all.push_back({number, static_cast<unsigned>(dim), position});
    }
  }
  return all;
}

Valuation Generator::oneHot(Spot spot, bool isCold) {
  Valuation valuation{usualExtents(), {}};
  uint64_t size = volume(valuation.shapeOf(graph.inputs()[spot.input]));
  for (auto [number, input] : llvm::enumerate(graph.inputs())) {
    Type type = input.array->type;
    Shape shape = valuation.shapeOf(input);
    // A small one is likely where a reduction starts, and a large one a factor.
    bool isOne = !input.isPoison &&
                 (isCold || (number != spot.input && volume(shape) >= size));
    valuation.inputs.push_back(
        Tensor::splat(type, shape, type.encodeInteger(isOne)));
  }
  Tensor &tensor = valuation.inputs[spot.input];
  Type type = tensor.type;
  tensor = Tensor(type, tensor.shape, spot.dim);
  for (int64_t i = 0; i < tensor.shape[spot.dim]; ++i)
    type.store(type.encodeInteger((i == spot.position) != isCold),
               tensor.data() + i * type.storageBytes());
  return valuation;
}

Valuation Generator::stripes() {
  Valuation valuation = uniform(2, 1);
  for (auto [input, tensor] :
       llvm::zip_equal(graph.inputs(), valuation.inputs)) {
    if (input.isPoison || tensor.shape.empty())
      continue;
    Type type = tensor.type;
    unsigned dim = below(tensor.shape.size());
    if (uint64_t(tensor.shape[dim]) > Tensor::maxDenseElements)
      continue;
    tensor = Tensor(type, tensor.shape, dim);
    for (int64_t i = 0; i < tensor.shape[dim]; ++i)
      type.store(nextValue(type, Positive),
                 tensor.data() + i * type.storageBytes());
  }
  return valuation;
}

Valuation Generator::related() {
  Valuation valuation{usualExtents(), {}};
  auto base = static_cast<int64_t>(1 + below(oneIn(2) ? 256 : 4096));
  bool isTie = oneIn(4);
  for (const Input &input : graph.inputs()) {
    Type type = input.array->type;
    APInt bits = type.encodeInteger(
        input.isPoison ? 0
                       : base * static_cast<int64_t>(1 + below(2) * below(8)));
    if (unsigned digits = std::array{8, 11, 24, 53}[below(4)];
        isTie && type.isInteger() && type.width > digits + 2) {
      unsigned top =
          type.width - 2 - below(std::min(type.width - digits - 2, 4U));
      bits = APInt::getOneBitSet(type.width, top) +
             APInt::getOneBitSet(type.width, top - digits) + 1;
    }
    if (input.isFinite && !std::isfinite(type.decode(bits)))
      bits = type.encodeInteger(1);
    valuation.inputs.push_back(
        Tensor::splat(type, valuation.shapeOf(input), bits));
  }
  return valuation;
}

static std::array<APInt, 2> neighboursAt(Type type, uint64_t place) {
  if (type.isFloat()) {
    double sign = place == 0 ? -1 : 1;
    return {type.encode(place < 2 ? sign * type.largest() : -0.0),
            type.encode(place < 2 ? sign * HUGE_VAL : 0.0)};
  }
  APInt first = place == 0   ? APInt::getSignedMinValue(type.width)
                : place == 1 ? APInt::getSignedMaxValue(type.width) - 1
                             : APInt::getAllOnes(type.width);
  return {first, first + 1};
}

Valuation Generator::extremes() {
  Valuation valuation = positive(usualExtents());
  uint64_t place = below(3);
  for (auto [input, tensor] :
       llvm::zip_equal(graph.inputs(), valuation.inputs)) {
    std::array<APInt, 2> pair = neighboursAt(tensor.type, place);
    if (input.isFinite)
      pair[1] = pair[0];
    if (!input.isPoison && tensor.numElements() > 1 &&
        tensor.numElements() <= Tensor::maxDenseElements && !oneIn(4))
      tensor = drawFrom({pair[0], pair[1], pair[below(2)]}, tensor.type,
                        tensor.shape);
  }
  return valuation;
}
