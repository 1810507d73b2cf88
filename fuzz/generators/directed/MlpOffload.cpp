// A product of one batch, and a ReLU.

#include "fuzz/generators/directed/Directed.h"
#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model {

/// More rarely than in other patterns, because this one has so many conditions.
static bool slips(Draft &d) { return misses(d) && d.random.oneIn(4); }

static Value anyActivations(Draft &d) {
  Type element = slips(d) ? anyElement(d, isFloat) : d.getF32Type();
  auto isLayer = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.getEncoding() && tensor.getRank() == 3 &&
           tensor.getElementType().isF32() &&
           !llvm::is_contained(tensor.getShape(), 0);
  };
  if (Value earlier = d.pick(isLayer))
    return earlier;
  // The most rows that an `i32` can count, or more.
  if (d.random.percent(weights::isHuge))
    return d.argument(RankedTensorType::get(
        {1, INT32_MAX + d.random.between(0, 2), 1}, element));
  Extents shape{slips(d) ? 2 : 1, anyFactor(d), anyFactor(d)};
  for (int64_t &extent : shape)
    extent = d.uses(Feature::DynamicExtents) ? dynamic : extent;
  return d.argument(RankedTensorType::get(shape, element));
}

static void layer(Draft &d) {
  using enum tosa::NanPropagationMode;
  Value product = obscure(d, tosa::matMul(d, anyActivations(d)));
  Type element = elementOf(product);
  auto near = [&](double bound) -> TypedAttr {
    return slips(d) ? tosa::anyBound(d, element)
                    : d.getFloatAttr(element, bound);
  };
  TypedAttr low = near(0), high = near(HUGE_VAL);
  tosa::clampTo(d, product, low, high, slips(d) ? IGNORE : PROPAGATE);
}

void aimAtMlpOffload(Productions &table) {
  table.add(Family::AtMlpOffload, layer);
}

} // namespace isomer::model
