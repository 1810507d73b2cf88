#include "fuzz/generators/vector/Vectors.h"
#include "fuzz/generators/memory/Spans.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::vector;

/// A larger vector is costly to check, so no chain goes on from it.
static constexpr int64_t maxElements = 64;

AxisList isomer::axesOf(VectorType type) {
  AxisList dims;
  for (auto [count, isScalable] :
       llvm::zip(type.getShape(), type.getScalableDims()))
    dims.push_back({count, isScalable});
  return dims;
}

VectorType isomer::vectorOf(ArrayRef<VectorAxis> dims, Type element) {
  Extents shape;
  SmallVector<bool> scalable;
  for (auto [count, isScalable] : dims) {
    shape.push_back(count);
    scalable.push_back(isScalable);
  }
  return VectorType::get(shape, element, scalable);
}

Type isomer::vectorOrScalar(ArrayRef<VectorAxis> dims, Type element) {
  return dims.empty() ? element : vectorOf(dims, element);
}

VectorType isomer::anyVectorType(Draft &d, VectorNeeds needs) {
  AxisList dims(
      std::clamp<int64_t>(d.random.weighted(weights::vectorRanks).value,
                          needs.minRank, needs.maxRank));
  int64_t room = maxElements;
  for (VectorAxis &dim : llvm::reverse(dims)) {
    dim.count = std::min(d.anyExtent(), room);
    room /= dim.count;
  }
  if (!dims.empty() && !needs.isFixed && d.uses(Feature::Scalable))
    (d.random.oneIn(4) ? dims.front() : dims.back()).isScalable = true;
  return vectorOf(dims, d.anyElement());
}

Vector isomer::anyVector(Draft &d, VectorNeeds needs) {
  auto fits = [&](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector && canBeConstant(type) && vector.getRank() >= needs.minRank &&
           vector.getRank() <= needs.maxRank &&
           vector.getNumElements() <= maxElements &&
           !(needs.isFixed && vector.isScalable());
  };
  if (Value value = d.pick(fits))
    return cast<Vector>(value);
  VectorType type = anyVectorType(d, needs);
  if (type.getElementType().isInteger(1) && d.random.oneIn(2))
    return cast<Vector>(anyMask(d, type));
  return cast<Vector>(d.random.oneIn(4) ? vectorOperand(d, type)
                                        : d.chain(type));
}

Value isomer::vectorOperand(Draft &d, Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (vector && d.random.oneIn(4))
    return BroadcastOp::create(d, type, d.of(vector.getElementType()));
  return d.of(type);
}

static Value constantMask(Draft &d, VectorType type) {
  Extents sizes;
  for (auto [count, isScalable] : axesOf(type))
    sizes.push_back(
        isScalable || d.random.oneIn(2) ? count : d.random.between(1, count));
  if (sizes.empty())
    sizes.push_back(1);
  if (d.random.oneIn(8))
    std::ranges::fill(sizes, 0);
  return ConstantMaskOp::create(d, type, sizes);
}

static Value createMask(Draft &d, VectorType type) {
  AxisList dims = axesOf(type);
  if (dims.empty())
    dims.push_back({1});
  Values sizes;
  for (auto [count, isScalable] : dims) {
    Span span{-1, count * (isScalable ? 2 : 1) + 1};
    if (isScalable && d.random.oneIn(3)) {
      Value scale = VectorScaleOp::create(d);
      sizes.push_back(arith::MulIOp::create(
          d, scale, d.index(count - d.random.between(0, 1))));
    } else if (d.random.oneIn(2)) {
      sizes.push_back(anyBetween(d, d.getIndexType(), span));
    } else {
      sizes.push_back(d.index(
          d.random.oneIn(2) ? count : d.random.between(span.low, span.high)));
    }
  }
  return CreateMaskOp::create(d, type, sizes);
}

Value isomer::anyMask(Draft &d, VectorType type) {
  type = type.clone(d.getI1Type());
  if (d.random.oneIn(3))
    return d.of(type);
  return d.random.oneIn(3) ? constantMask(d, type) : createMask(d, type);
}

Operation *isomer::maybeMasked(Draft &d, Operation *op) {
  if (!d.uses(Feature::Masks))
    return op;
  auto maskable = cast<MaskableOpInterface>(op);
  auto type = dyn_cast<VectorType>(maskable.getExpectedMaskType());
  if (!type || type.getRank() == 0)
    return op;
  OpBuilder::InsertPoint after = d.saveInsertionPoint();
  d.setInsertionPoint(op);
  Value mask = anyMask(d, type), passthru;
  if (maskable.supportsPassthru() && d.random.oneIn(2))
    passthru = d.of(op->getResult(0).getType());
  d.restoreInsertionPoint(after);
  return maskOperation(d, op, mask, passthru);
}
