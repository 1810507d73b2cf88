// The ops of `tensor` that read or write a part of one.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::tensor;

/// A dynamic extent is taken to be at least this.
static constexpr int64_t leastExtent = 2;

namespace {
struct Slice {
  Mixed offsets, sizes, strides;
};
} // namespace

static Extents boundsOf(TensorValue x) {
  Extents shape(x.getType().getShape());
  llvm::replace(shape, ShapedType::kDynamic,
                isa<BlockArgument>(x) ? leastExtent : 1);
  return shape;
}

/// MLIR takes no slice of an empty axis, not even an empty one.
static TensorValue anySliceable(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  if (!llvm::is_contained(x.getType().getShape(), 0))
    return x;
  return cast<TensorValue>(
      d.argument(x.getType().clone(d.anyStaticShape(x.getType().getRank()))));
}

static Slice anySlice(Draft &d, TensorValue x) {
  if (auto earlier = x.getDefiningOp<InsertSliceOp>();
      earlier && d.random.oneIn(2))
    return {earlier.getMixedOffsets(), earlier.getMixedSizes(),
            earlier.getMixedStrides()};
  Slice slice;
  for (int64_t extent : boundsOf(x)) {
    int64_t stride = d.uses(Feature::Strides) ? d.random.between(2, 3) : 1;
    int64_t most = llvm::divideCeilSigned(extent, stride);
    int64_t size = d.random.oneIn(2) ? most : d.random.between(1, most);
    slice.offsets.push_back(d.mixedBelow(extent - (size - 1) * stride));
    slice.sizes.push_back(d.uses(Feature::DynamicExtents) && d.random.oneIn(2)
                              ? OpFoldResult(d.indexBelow(size + 1))
                              : d.getIndexAttr(size));
    slice.strides.push_back(d.getIndexAttr(stride));
  }
  return slice;
}

/// A slice may lack some of its extents of 1.
static Mixed reduced(Draft &d, Mixed sizes) {
  llvm::erase_if(sizes, [&](OpFoldResult size) {
    return isa<Attribute>(size) && isOneInteger(size) && d.random.oneIn(3);
  });
  return sizes;
}

static void extractSlice(Draft &d) {
  TensorValue x = anySliceable(d);
  Slice slice = anySlice(d, x);
  Extents shape = decomposeMixedValues(reduced(d, slice.sizes)).first;
  ExtractSliceOp::create(d, x.getType().clone(shape), x, slice.offsets,
                         slice.sizes, slice.strides);
}

static void insertInto(Draft &d) {
  TensorValue x = anySliceable(d);
  Slice slice = anySlice(d, x);
  Value part =
      tensorOf(d, reduced(d, slice.sizes), x.getType().getElementType());
  InsertSliceOp::create(d, part, x, slice.offsets, slice.sizes, slice.strides);
}

/// The newest tensor goes into a larger one.
static void insertPart(Draft &d) {
  TensorValue part = anySliceable(d);
  if (!part.getType().hasStaticShape())
    return;
  Slice slice{{}, sizesOf(d, part), {}};
  if (d.uses(Feature::UnitExtents))
    slice.sizes.insert(slice.sizes.begin() +
                           d.random.below(slice.sizes.size() + 1),
                       d.getIndexAttr(1));
  Mixed whole;
  for (OpFoldResult size : slice.sizes) {
    int64_t stride = d.uses(Feature::Strides) ? 2 : 1;
    int64_t slack = d.random.between(0, 2);
    whole.push_back(
        d.getIndexAttr(*getConstantIntValue(size) * stride + slack));
    slice.offsets.push_back(d.mixedBelow(slack + 1));
    slice.strides.push_back(d.getIndexAttr(stride));
  }
  InsertSliceOp::create(
      d, part, destinationOf(d, whole, part.getType().getElementType()),
      slice.offsets, slice.sizes, slice.strides);
}

static void pad(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Type element = x.getType().getElementType();
  std::array<Mixed, 2> amounts;
  for (Mixed &side : amounts)
    for (int64_t n = x.getType().getRank(); n > 0; --n)
      side.push_back(d.mixedBelow(d.random.oneIn(2) ? 1 : 3));
  Value filler = anyFiller(d, element);
  auto op = PadOp::create(d, Type(), x, amounts[0], amounts[1], filler,
                          /*nofold=*/d.random.oneIn(8));
  Block *body = op.getBody();
  if (d.random.oneIn(5))
    d.inside(body, [&] {
      body->getTerminator()->setOperands(
          compute(d, element, body->getArguments()));
    });
}

static std::optional<Values> anyPosition(Draft &d, TensorValue x) {
  if (auto earlier = x.getDefiningOp<InsertOp>(); earlier && d.random.oneIn(2))
    return Values(earlier.getIndices());
  if (llvm::is_contained(x.getType().getShape(), 0))
    return std::nullopt;
  return llvm::map_to_vector(
      boundsOf(x), [&](int64_t extent) { return d.indexBelow(extent); });
}

static void extract(Draft &d) {
  TensorValue x = anyTensorValue(d);
  if (std::optional<Values> position = anyPosition(d, x))
    ExtractOp::create(d, x, *position);
}

static void insert(Draft &d) {
  TensorValue x = anyTensorValue(d);
  if (std::optional<Values> position = anyPosition(d, x))
    InsertOp::create(d, d.of(x.getType().getElementType()), x, *position);
}

/// Distinct rows of the first axis.
template <bool Scatters>
static void moveRows(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  if (!x.getType().hasStaticShape() || x.getType().getNumElements() == 0)
    return;
  Extents shape(x.getType().getShape()), rows = d.random.permutation(shape[0]);
  rows.resize(d.random.between(1, shape[0]));
  Value indices = d.constant(DenseIntElementsAttr::get(
      RankedTensorType::get({std::ssize(rows), 1}, d.getIndexType()), rows));
  shape[0] = 1;
  shape.insert(shape.begin(), std::ssize(rows));
  Type moved = x.getType().clone(shape);
  if constexpr (Scatters)
    ScatterOp::create(d, x.getType(), d.of(moved), x, indices, Extents{0},
                      /*unique=*/true);
  else
    GatherOp::create(d, moved, x, indices, Extents{0}, d.random.oneIn(2));
}

void isomer::addTensorSliceProductions(Productions &table) {
  Family family = Family::TensorSlice;
  table.add<ExtractSliceOp>(family, extractSlice);
  table.add<InsertSliceOp>(family, insertInto);
  table.add<InsertSliceOp>(family, insertPart);
  table.add<PadOp>(family, pad);
  table.add<ExtractOp>(family, extract);
  table.add<InsertOp>(family, insert);
  table.add<GatherOp>(family, moveRows<false>);
  table.add<ScatterOp>(family, moveRows<true>);
}
