#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

Window::Window(Builder &b, GenericOp &op, Scalars ownSizes,
               StringRef baseDilations, StringRef windowDilations)
    : sizes(std::move(ownSizes)),
      strides(sizesOr(b, op, "window_strides", sizes.size(), 1)),
      dilations(sizesOr(b, op, windowDilations, sizes.size(), 1)),
      low(sizes.size(), b.size(0)), high(low),
      interior(sizesOr(b, op, baseDilations, sizes.size(), 1)) {
  for (Scalar step : joined(strides, dilations, interior))
    expect(b, (step > 0).value->isTrue(),
           "a stride or a dilation is not positive");
  for (Scalar &gap : interior)
    gap = gap - 1;
  if (!op.has("padding"))
    return;
  auto padding = op.get<mlir::DenseIntElementsAttr>("padding");
  if (!expect(b,
              padding && padding.getElementType().isSignlessInteger(64) &&
                  padding.size() == 2 * std::ssize(sizes),
              "its attribute padding has the wrong type"))
    return;
  for (auto [i, amount] : llvm::enumerate(padding.getValues<int64_t>()))
    (i % 2 == 0 ? low : high)[i / 2] = b.size(amount);
}

Scalars Window::count(Index extents) const {
  Scalars counts;
  for (auto [dim, extent] : llvm::enumerate(extents)) {
    Scalar whole =
        low[dim] + extent + max(extent - 1, 0) * interior[dim] + high[dim];
    Scalar span = max((sizes[dim] - 1) * dilations[dim] + 1, 0);
    Scalar count = max(floorDiv(whole - span, strides[dim]) + 1, 0);
    counts.push_back((span > 0).value->isTrue()
                         ? count
                         : select(whole <= 0, count.like(0), count));
  }
  return counts;
}

Scalars Window::at(Index place, Index offset) const {
  Scalars position;
  for (auto [dim, i] : llvm::enumerate(place))
    position.push_back(i * strides[dim] + offset[dim] * dilations[dim]);
  return position;
}

} // namespace isomer::stablehlo
