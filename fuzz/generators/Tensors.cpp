#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir;

static constexpr int64_t maxRank = 5, maxElements = 500;

TensorValue isomer::anyTensorValue(Draft &d, int64_t minRank) {
  auto fits = [&](Type any) {
    auto type = dyn_cast<RankedTensorType>(any);
    if (!type || type.getEncoding() || type.getRank() < minRank ||
        type.getRank() > maxRank ||
        !type.getElementType().isSignlessIntOrFloat())
      return false;
    double count = 1;
    for (int64_t extent : type.getShape())
      count *= static_cast<double>(std::max<int64_t>(extent, 1));
    return count <= maxElements;
  };
  return cast<TensorValue>(d.chain(fits, d.anyTensor({}, minRank)));
}

Mixed isomer::sizesOf(Draft &d, Value shaped) {
  Mixed sizes;
  for (auto [axis, extent] :
       llvm::enumerate(cast<ShapedType>(shaped.getType()).getShape()))
    sizes.push_back(ShapedType::isDynamic(extent)
                        ? linalg::createOrFoldDimOp(d, d.getLoc(), shaped,
                                                    static_cast<int64_t>(axis))
                        : OpFoldResult(d.getIndexAttr(extent)));
  return sizes;
}

Mixed isomer::anySizes(Draft &d, int64_t rank) {
  Mixed sizes;
  for (int64_t extent : d.anyStaticShape(rank)) {
    sizes.push_back(d.getIndexAttr(extent));
    if (d.uses(Feature::DynamicExtents) && d.random.oneIn(2)) {
      Value less = d.indexBelow(extent);
      sizes.back() = Value(arith::AddIOp::create(d, less, d.index(1)));
    }
  }
  return sizes;
}

Value isomer::anyFiller(Draft &d, Type element) {
  Values earlier = d.visible([&](Type type) { return type == element; });
  return !earlier.empty() && !d.random.oneIn(4) ? earlier[0] : d.fresh(element);
}

TensorValue isomer::tensorOf(Draft &d, ArrayRef<OpFoldResult> sizes,
                             Type element) {
  auto [shape, dynamic] = decomposeMixedValues(sizes);
  auto type = RankedTensorType::get(shape, element);
  // MLIR takes no slice of an empty axis.
  if (d.random.oneIn(5) || (!dynamic.empty() && llvm::is_contained(shape, 0))) {
    Value empty = tensor::EmptyOp::create(d, sizes, element);
    return cast<TensorValue>(
        linalg::FillOp::create(d, anyFiller(d, element), empty).getResult(0));
  }
  if (dynamic.empty())
    return cast<TensorValue>(d.of(type));
  // Inputs that are large enough are far more common than exact ones.
  Mixed zeros(sizes.size(), d.getIndexAttr(0)),
      ones(sizes.size(), d.getIndexAttr(1));
  return tensor::ExtractSliceOp::create(d, d.argument(type), zeros, sizes,
                                        ones);
}

TensorValue isomer::destinationOf(Draft &d, ArrayRef<OpFoldResult> sizes,
                                  Type element) {
  return d.random.oneIn(3) ? tensorOf(d, sizes, element)
                           : tensor::EmptyOp::create(d, sizes, element);
}
