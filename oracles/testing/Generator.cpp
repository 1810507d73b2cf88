#include "oracles/testing/Generator.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>
#include <cstring>

using namespace isomer;

/// The elements of a tensor are drawn from at most this many values.
static constexpr uint64_t paletteSize = 1024;
static constexpr size_t maxRemembered = 16, maxRememberedBytes = 1 << 22;
static constexpr int64_t maxHostileExtent = 130;
static constexpr uint64_t maxLengthened = 1 << 15;

std::vector<APInt> isomer::hostileValues(Type type) {
  std::vector<APInt> values;
  auto addBothSigns = [&](const APInt &bits) {
    values.push_back(bits);
    values.push_back(type.isFloat() ? bits ^ APInt::getSignMask(type.width)
                                    : -bits);
  };
  if (!type.isFloat()) {
    for (int64_t n : {0, 1, 2, 3, 7, int(type.width) - 1, int(type.width)})
      addBothSigns(type.encodeInteger(n));
    APInt greatest = APInt::getSignedMaxValue(type.width);
    APInt half = APInt::getOneBitSet(type.width, type.width / 2);
    for (const APInt &bits : {greatest, greatest + 1, greatest - 1, half,
                              half - 1, greatest.lshr(1) + 1})
      addBothSigns(bits);
    return values;
  }
  double tiny = type.smallestNormal(), epsilon = type.epsilon();
  for (double x : {0.0,
                   1.0,
                   2.0,
                   3.0,
                   0.5,
                   1.5,
                   2.5,
                   0.1,
                   1e4,
                   1 + epsilon,
                   1 - epsilon / 2,
                   0.5 - epsilon / 4,
                   1 / epsilon,
                   1 / epsilon + 1,
                   0x1p31,
                   0x1p63,
                   tiny,
                   tiny * epsilon,
                   tiny / 2,
                   std::sqrt(tiny) / 2,
                   type.largest(),
                   2 * std::sqrt(type.largest()),
                   HUGE_VAL,
                   HUGE_VAL,
                   double(NAN)})
    addBothSigns(type.encode(x));
  values.push_back(type.encode(HUGE_VAL) + 1);
  return values;
}

APInt isomer::anyHostileValue(Type type, uint64_t choice) {
  auto pick = [&](const std::vector<APInt> &all) {
    return all[choice % all.size()];
  };
  // Rounding them each time would take a twentieth of the fuzzer's time.
  static const std::vector<APInt> floats[] = {
      hostileValues(Type::f16()), hostileValues(Type::bf16()),
      hostileValues(Type::f32()), hostileValues(Type::f64())};
  return type.isFloat() ? pick(floats[type.kind - Type::F16])
                        : pick(hostileValues(type));
}

Generator::Generator(const Problem &problem, uint64_t seed, bool isBlind)
    : problem(problem), graph(problem.graph), isBlind(isBlind),
      aliases(problem.extentAliases()),
      hostileExtents{0, 1, 1, 2, 3, 4, 5, 7, 8, 9},
      landmarks(problem.before.landmarks), random(seed) {
  landmarks.insert(problem.after.landmarks.begin(),
                   problem.after.landmarks.end());
  walkValues(problem.roots(), [&](Term term) {
    hasFunctions |= term->op == Op::Math;
    if (term->op == Op::Input)
      usedInputs.insert(term);
    if (term->op == Op::Table)
      for (StringRef rest = graph.blob(term).take_front(64); !rest.empty();
           rest = rest.substr(term->type.storageBytes()))
        constants.emplace_back(term->type, term->type.load(rest.data()));
    if (!term->isConstant() || term->type.isBoolean())
      return term->op != Op::Extent;
    constants.emplace_back(term->type, term->value);
    if (term->type.isSize() && term->value.isStrictlyPositive())
      landmarks.insert(term->value.getSExtValue());
    if (!term->type.isFloat() && term->value.ult(maxHostileExtent))
      for (int64_t offset : {-1, 0, 1})
        hostileExtents.push_back(std::max<int64_t>(
            static_cast<int64_t>(term->value.getZExtValue()) + offset, 0));
    return true;
  });
}

Shape Generator::nextExtents() {
  if (!defined.empty() && oneIn(3))
    return anyOf(defined).extents;
  auto small = [&] { return static_cast<int64_t>(below(4)) + 1; };
  Shape extents(aliases.size(), oneIn(3) ? anyOf(hostileExtents) : small());
  uint64_t rarity = 1 << below(4);
  for (int64_t &extent : extents)
    if (oneIn(rarity))
      extent = oneIn(3) ? anyOf(hostileExtents) : oneIn(3) ? 1 : small();
  return resolveExtents(aliases, extents);
}

bool Generator::isIdle(const Input &input, ArrayRef<int64_t> shape) const {
  return !isBlind && volume(shape) > 256 && !usedInputs.contains(input.array);
}

uint64_t Generator::numElements(const Valuation &valuation) const {
  uint64_t total = 0;
  for (const Input &input : graph.inputs())
    if (!isIdle(input, valuation.shapeOf(input)))
      total = llvm::SaturatingAdd(total, volume(valuation.shapeOf(input)));
  return total;
}

/// Takes some extents to about a power of two, as far as the inputs stay small.
Shape Generator::lengthened(const Shape &extents, uint64_t maxElements) {
  uint64_t chosen = random(), excess = below(5);
  for (int64_t block = int64_t(16) << below(7); block >= 16; block /= 2) {
    Shape longer = extents;
    for (auto [number, extent] : llvm::enumerate(longer))
      if (chosen >> (number % 64) & 1)
        extent = block - 1 + static_cast<int64_t>(excess);
    longer = resolveExtents(aliases, longer);
    if (numElements({longer, {}}) <= std::min(maxElements, maxLengthened))
      return longer;
  }
  return extents;
}

APInt Generator::hostileValue(Type type) {
  // Where an exponential leaves the range, or a wrong factor in it adds up.
  if (hasFunctions && type.isFloat() && oneIn(3)) {
    double edges[] = {
        std::log(type.largest()) + 0.25, std::log(type.smallestNormal()),
        std::log2(type.largest()), static_cast<double>(8 + below(100))};
    return type.encode(edges[below(std::size(edges))] * (oneIn(2) ? 1 : -1));
  }
  if (constants.empty() || !oneIn(3))
    return anyHostileValue(type, random());
  // A constant that unrolling has folded away is still among the landmarks.
  if (type.isInteger() && problem.hasLoops() && !landmarks.empty() && oneIn(4))
    return type.encodeInteger(
        *std::next(landmarks.begin(),
                   static_cast<ptrdiff_t>(below(landmarks.size()))) +
        static_cast<int64_t>(below(3)));
  const auto &[own, bits] = anyOf(constants);
  APInt value = bits.sextOrTrunc(type.width);
  if (double number = own.decode(bits);
      own != type &&
      (type.isFloat() || (own.isFloat() && std::abs(number) < 1e18)))
    value = type.encode(number);
  if (oneIn(4))
    value = type.isFloat() ? value ^ APInt::getSignMask(type.width) : -value;
  return oneIn(2) ? value : oneIn(2) ? value + 1 : value - 1;
}

APInt Generator::nextValue(Type type, Style style) {
  auto between = [&](int64_t low, int64_t high) {
    return type.encodeInteger(low +
                              static_cast<int64_t>(below(high - low + 1)));
  };
  switch (style) {
  case Positive:
    return between(1, 6);
  case Binary:
    return between(0, 1);
  case Fraction:
    if (!type.isFloat())
      return between(-128, 127);
    return type.encode(std::ldexp(static_cast<double>(random() >> 11), -50) -
                       4);
  case RandomBits: {
    SmallVector<uint64_t> words(llvm::divideCeil(type.width, 64));
    std::ranges::generate(words, std::ref(random));
    APInt bits(type.width, words);
    return type.isFloat() || oneIn(2) ? bits : bits.ashr(below(type.width));
  }
  case Hostile:
    return hostileValue(type);
  case FewHostile:
    return oneIn(4) ? hostileValue(type) : between(-4, 4);
  default:
    return between(-4, 4);
  }
}

Tensor Generator::drawFrom(ArrayRef<APInt> palette, Type type,
                           ArrayRef<int64_t> shape) {
  size_t size = type.storageBytes();
  std::vector<char> bytes(palette.size() * size);
  for (auto [i, bits] : llvm::enumerate(palette))
    type.store(bits, &bytes[i * size]);
  Tensor tensor = Tensor::dense(type, shape);
  uint64_t state = random();
  for (size_t offset = 0; offset < tensor.numBytes(); offset += size) {
    // Knuth's linear congruence: a model has a hundred million weights.
    state = state * 6364136223846793005 + 1442695040888963407;
    size_t choice = bytes.size() == tensor.numBytes()
                        ? offset
                        : ((state >> 32) * palette.size() >> 32) * size;
    std::memcpy(tensor.data() + offset, &bytes[choice], size);
  }
  return tensor;
}

Tensor Generator::nextTensor(const Input &input, ArrayRef<int64_t> shape,
                             Style style, bool isSplat) {
  Type type = input.array->type;
  if (isIdle(input, shape))
    return {type, shape, {}};
  uint64_t count = std::clamp<uint64_t>(volume(shape), 1, paletteSize);
  // A few values that repeat make ties, and rows of one extreme.
  count = isSplat ? 1 : oneIn(3) ? std::min(count, 2 + below(2)) : count;
  std::vector<APInt> palette;
  while (palette.size() < count) {
    APInt bits =
        input.isPoison ? APInt(1, oneIn(4) ? 1 : 0) : nextValue(type, style);
    double magnitude = std::abs(type.decode(bits));
    bool isModerate =
        magnitude == 0 || (magnitude > 0x1p-14 && magnitude < 0x1p14);
    if (!type.isFloat() ||
        (isOrdinary ? isModerate : !input.isFinite || std::isfinite(magnitude)))
      palette.push_back(bits);
  }
  return isSplat ? Tensor::splat(type, shape, palette[0])
                 : drawFrom(palette, type, shape);
}

Valuation Generator::uniform(int64_t extent, int64_t number) {
  Valuation valuation{resolveExtents(aliases, Shape(aliases.size(), extent)),
                      {}};
  for (const Input &input : graph.inputs()) {
    Type type = input.array->type;
    valuation.inputs.push_back(
        Tensor::splat(type, valuation.shapeOf(input),
                      type.encodeInteger(input.isPoison ? 0 : number)));
  }
  return valuation;
}

Valuation Generator::next(uint64_t maxElements) {
  auto anyStyle = [&] {
    return oneIn(3) ? Hostile : static_cast<Style>(below(NumStyles));
  };
  bool mutates = !defined.empty() && oneIn(3);
  Valuation valuation = mutates ? anyOf(defined) : Valuation{nextExtents(), {}};
  if (isBlind && !mutates && oneIn(5))
    valuation.extents = lengthened(valuation.extents, maxElements);
  valuation.inputs.resize(graph.inputs().size());
  uint64_t total = numElements(valuation);

  Style theme = anyStyle();
  for (auto [input, tensor] : llvm::zip(graph.inputs(), valuation.inputs)) {
    if (mutates && !oneIn(valuation.inputs.size()))
      continue;
    Shape shape = valuation.shapeOf(input);
    bool isSplat = oneIn(5) || (total > maxElements && volume(shape) > 1);
    tensor = nextTensor(input, shape, oneIn(4) ? anyStyle() : theme, isSplat);
  }
  return valuation;
}

Shape Generator::cornerOf(ArrayRef<int64_t> shape) {
  Shape position;
  for (int64_t extent : shape) {
    int64_t depth = std::min<int64_t>(below(2), extent - 1);
    position.push_back(oneIn(2) ? depth : extent - 1 - depth);
  }
  return position;
}

Valuation Generator::corners() {
  Valuation valuation = uniform(2, 0);
  if (!defined.empty())
    valuation.extents = anyOf(defined).extents;
  for (auto [input, tensor] : llvm::zip(graph.inputs(), valuation.inputs)) {
    Shape shape = valuation.shapeOf(input);
    // One stage of a model reads few of its weights.
    bool staysZero =
        input.isPoison || (!isBlind && !usedInputs.contains(input.array));
    tensor = volume(shape) > Tensor::maxDenseElements || staysZero
                 ? Tensor(tensor.type, shape, {})
                 : Tensor::dense(tensor.type, shape);
    for (size_t n = 0; n <= 4 * shape.size() * shape.size() &&
                       volume(shape) > 0 && !staysZero;
         ++n)
      tensor.set(cornerOf(shape), nextValue(tensor.type, Positive));
  }
  return valuation;
}

void Generator::remember(const Valuation &valuation) {
  if (valuation.numBytes() > maxRememberedBytes && !defined.empty())
    return;
  if (defined.size() < maxRemembered)
    defined.push_back(valuation);
  else
    defined[below(maxRemembered)] = valuation;
}
