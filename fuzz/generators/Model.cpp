#include "fuzz/generators/Model.h"
#include "dialects/onnx/Shapes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace isomer;
using namespace isomer::model;
using namespace mlir;

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

static Type drawElement(Draft &d) {
  if (d.random.percent(weights::modelHasFloats))
    return d.random.anyOf(
        {d.getF32Type(), d.getF32Type(), d.getF16Type(), d.getBF16Type()});
  unsigned width = d.random.weighted(weights::modelWidths).value;
  return width % 8 == 0 && width != 48 && d.uses(Feature::Unsigned)
             ? d.getIntegerType(width, /*isSigned=*/false)
             : d.getIntegerType(width);
}

Type model::anyElement(Draft &d, bool (*fits)(Type)) {
  for (;;)
    if (Type element = drawElement(d); fits(element))
      return element;
}

/// Other generators make elements that neither dialect takes.
static bool isKnown(Type element) {
  if (!element.isInteger())
    return element.isF32() || element.isF16() || element.isBF16();
  unsigned width = element.getIntOrFloatBitWidth();
  return element.isSignlessInteger()
             ? std::ranges::count(weights::modelWidths, width,
                                  &weights::OfNumber::value) > 0
             : element.isUnsignedInteger() &&
                   llvm::is_contained({8U, 16U, 32U, 64U}, width);
}

static bool hasAtMost(ArrayRef<int64_t> shape, int64_t limit) {
  for (int64_t extent : shape)
    limit /= extent == dynamic ? 2 : std::max<int64_t>(extent, 1);
  return limit > 0;
}

static Extents anySmallShape(Draft &d, int64_t rank, bool mayBeEmpty) {
  Extents shape = d.anyShape(rank);
  if (!mayBeEmpty)
    std::ranges::replace(shape, 0, 1);
  while (!hasAtMost(shape, weights::maxFreshElements)) {
    int64_t &extent = shape[d.random.below(rank)];
    extent = std::max<int64_t>(extent / 2, 1);
  }
  return shape;
}

Extents model::anyPermutation(Draft &d, int64_t rank) {
  if (rank > 2 && d.random.oneIn(2))
    return d.random.permutation(rank);
  Extents order = llvm::to_vector(llvm::seq(rank));
  if (rank >= 2 && !d.random.oneIn(4))
    std::swap(order[rank - 2], order[rank - 1]);
  return order;
}

Extents model::anyReshaping(Draft &d, Extents shape) {
  if (llvm::is_contained(shape, 0))
    std::ranges::replace(shape, dynamic, 1);
  if (llvm::count(shape, dynamic) <= 1 && d.random.oneIn(2))
    return applyPermutation(shape, anyPermutation(d, std::ssize(shape)));

  bool isDynamic = llvm::is_contained(shape, dynamic);
  llvm::erase(shape, dynamic);
  llvm::erase(shape, 1);
  Extents result(d.random.between(isDynamic || !shape.empty() ? 1 : 0, 4), 1);
  auto place = [&]() -> int64_t & {
    return result[d.random.below(result.size())];
  };
  for (int64_t extent : shape) {
    int64_t part = extent % 2 == 0 ? 2 : 1;
    place() *= part;
    place() *= extent / part;
  }
  if (isDynamic)
    place() = dynamic;
  return result;
}

Extents model::toShapeOperand(Draft &d, Extents shape) {
  if (!shape.empty() && std::ranges::min(shape) > 0 && d.random.oneIn(4))
    shape[d.random.below(shape.size())] = -1;
  std::ranges::replace(shape, dynamic, -1);
  return shape;
}

TensorType model::broadcastType(ValueRange operands) {
  TensorType type = typeOf(operands.back());
  for (Value operand : operands.drop_back())
    type = onnx::broadcastType(type, typeOf(operand));
  return type;
}

Value model::blur(Draft &d, Value result) {
  if (!typeOf(result).hasRank() || d.random.oneIn(4)) {
    result.setType(UnrankedTensorType::get(elementOf(result)));
    return result;
  }
  Extents shape = shapeOf(result);
  for (int64_t &extent : shape)
    if (!d.random.oneIn(4))
      extent = dynamic;
  result.setType(typeOf(result).clone(shape));
  return result;
}

RankedTensorType model::Dialect::partnerType(Draft &d, Value x,
                                             bool isStatic) const {
  Extents shape = shapeOf(x);
  bool broadcasts = d.random.percent(weights::broadcasts);
  for (int64_t &extent : shape) {
    if (broadcasts && d.random.oneIn(2))
      extent = extent == 1 ? anyFactor(d) : 1;
    else if (extent == dynamic && (isStatic || d.random.oneIn(2)))
      // Only an argument's `?` can be whatever its partner asks for.
      extent = isa<BlockArgument>(x) ? anyFactor(d) : 1;
    else if (!isStatic && d.uses(Feature::DynamicExtents) && d.random.oneIn(2))
      extent = dynamic;
  }
  if (broadcastsRanks && d.random.oneIn(3))
    shape.erase(shape.begin(),
                shape.begin() + d.random.between(0, std::ssize(shape)));
  else if (broadcastsRanks && d.random.oneIn(8))
    shape.insert(shape.begin(), anyFactor(d));
  return typeOf(x).clone(shape);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

static DenseElementsAttr anyElements(Draft &d, ShapedType type) {
  return cast<DenseElementsAttr>(d.anyAttribute(type));
}

Value model::Dialect::splat(Draft &d, ShapedType type, double number) const {
  Type element = type.getElementType();
  if (element.isFloat())
    return constant(
        d, DenseElementsAttr::get(type, d.getFloatAttr(element, number)));
  APInt bits(64, static_cast<int64_t>(number));
  return constant(d, DenseElementsAttr::get(
                         type, bits.trunc(element.getIntOrFloatBitWidth())));
}

Value model::Dialect::fresh(Draft &d, ShapedType type) const {
  return type.hasStaticShape() && d.wantsConstant()
             ? constant(d, anyElements(d, type))
             : d.argument(type);
}

Value model::Dialect::of(Draft &d, ShapedType type) const {
  Values values = d.visible([&](Type other) { return other == type; });
  return !values.empty() && d.random.percent(weights::reusesTensor)
             ? d.random.anyOf(values)
             : fresh(d, type);
}

Value model::Dialect::repaired(
    Draft &d, ShapedType type,
    function_ref<APInt(const APInt &)> repair) const {
  if (!type.hasStaticShape() || d.random.oneIn(6))
    return d.argument(type);
  return constant(
      d, anyElements(d, type).mapValues(type.getElementType(), repair));
}

Value model::Dialect::divisor(Draft &d, Value x) const {
  RankedTensorType type = partnerType(d, x);
  if (elementOf(x).isFloat())
    return of(d, type);
  return repaired(d, type,
                  [](const APInt &n) { return n.isZero() ? n + 1 : n; });
}

Value model::Dialect::begin(Draft &d, Input input) const {
  auto fits = [&](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.getEncoding() &&
           isKnown(tensor.getElementType()) &&
           input.hasElement(tensor.getElementType()) &&
           tensor.getRank() >= input.minRank &&
           tensor.getRank() <= input.maxRank &&
           hasAtMost(tensor.getShape(), weights::maxChainedElements) &&
           (hasEmptyTensors || !llvm::is_contained(tensor.getShape(), 0));
  };
  if (Value value = d.pick(fits))
    return value;
  int64_t rank = d.random.between(input.minRank, input.maxRank);
  Extents shape = anySmallShape(d, rank, hasEmptyTensors);
  auto type = RankedTensorType::get(shape, anyElement(d, input.hasElement));
  return d.has(Feature::ManyConstants) ? fresh(d, type) : d.argument(type);
}

Production model::Dialect::chain(Input input, std::vector<Step> steps) const {
  return [this, input, steps = std::move(steps)](Draft &d) {
    Value x = begin(d, input);
    for (Step step : steps)
      x = step(d, x);
    if (d.uses(Feature::Unranked))
      blur(d, x);
  };
}
