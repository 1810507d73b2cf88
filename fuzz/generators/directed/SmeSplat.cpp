// A constant of a tile's type.

#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/directed/Directed.h"

using namespace mlir;

namespace isomer::model {

static Type anyTileElement(Draft &d) {
  if (d.random.oneIn(2))
    return d.random.anyOf({d.getF16Type(), d.getBF16Type(), d.getF32Type(),
                           d.getF32Type(), d.getF64Type(), d.getF64Type()});
  // Narrow elements make large tiles, which are slow.
  unsigned width = d.random.anyOf({8, 16, 32, 32, 64, 64, 128, 128});
  return misses(d) ? d.getIntegerType(width, /*isSigned=*/false)
                   : d.getIntegerType(width);
}

static void tile(Draft &d) {
  Type element = anyTileElement(d);
  Extents shape(2, 128 / element.getIntOrFloatBitWidth());
  SmallVector<bool> isScalable(2, true);
  if (misses(d)) {
    size_t axis = d.random.below(2);
    if (d.random.oneIn(3))
      isScalable[axis] = false;
    else
      shape[axis] = d.random.anyOf({shape[axis] + 1, (shape[axis] + 1) / 2});
  }
  TypedAttr value = d.anyAttribute(element);
  if (d.random.oneIn(4))
    value = element.isFloat()
                ? d.getFloatAttr(element, d.random.anyOf({0.0, -0.0}))
                : d.getZeroAttr(element);
  auto type = VectorType::get(shape, element, isScalable);
  Value constant = d.constant(DenseElementsAttr::get(type, value));
  if (canBeConstant(type) && d.random.oneIn(8))
    combine(d, d.chain(type), constant);
}

void aimAtSmeSplat(Productions &table) { table.add(Family::AtSmeSplat, tile); }

} // namespace isomer::model
