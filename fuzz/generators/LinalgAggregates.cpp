// linalg.pack, linalg.unpack and linalg.softmax.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::linalg;

namespace {
struct Tiling {
  Extents dims, order;
  Mixed tiles;
};
} // namespace

static Tiling anyTiling(Draft &d, int64_t rank) {
  Tiling tiling{d.random.permutation(rank), {}, {}};
  tiling.dims.resize(d.random.between(1, std::min<int64_t>(rank, 2)));
  if (d.random.oneIn(2))
    tiling.order = d.random.permutation(rank);
  for (size_t i = 0; i < tiling.dims.size(); ++i)
    tiling.tiles.push_back(d.getIndexAttr(d.random.between(1, 3)));
  return tiling;
}

static Value packed(Draft &d, TensorValue x, const Tiling &tiling) {
  Value dest = PackOp::createDestinationTensor(d, d.getLoc(), x, tiling.tiles,
                                               tiling.dims, tiling.order);
  std::optional<Value> padding;
  if (d.random.oneIn(2) ||
      llvm::any_of(llvm::zip_equal(tiling.dims, tiling.tiles), [&](auto pair) {
        auto [dim, tile] = pair;
        return x.getType().isDynamicDim(dim) ||
               x.getType().getDimSize(dim) % *getConstantIntValue(tile) != 0;
      }))
    padding = anyFiller(d, x.getType().getElementType());
  return PackOp::create(d, x, dest, tiling.dims, tiling.tiles, padding,
                        tiling.order);
}

static void pack(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  packed(d, x, anyTiling(d, x.getType().getRank()));
}

/// There and back, and at times there again.
static void unpack(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Tiling tiling = anyTiling(d, x.getType().getRank());
  Value source = packed(d, x, tiling);
  if (cast<ShapedType>(source.getType()).hasStaticShape() && d.random.oneIn(2))
    source = d.fresh(source.getType());
  Value dest = destinationOf(d, sizesOf(d, x), x.getType().getElementType());
  auto back = UnPackOp::create(d, source, dest, tiling.dims, tiling.tiles,
                               tiling.order);
  if (d.random.oneIn(2))
    packed(d, back.getResult(), tiling);
}

static void softmax(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  if (!x.getType().getElementType().isFloat())
    x = cast<TensorValue>(d.argument(x.getType().clone(d.anyFloat())));
  Value dest = destinationOf(d, sizesOf(d, x), x.getType().getElementType());
  SoftmaxOp::create(d, dest.getType(), x, dest,
                    d.random.below(x.getType().getRank()));
}

void isomer::addLinalgAggregateProductions(Productions &table) {
  table.add<PackOp>(Family::LinalgAggregate, pack);
  table.add<UnPackOp>(Family::LinalgAggregate, unpack);
  table.add<SoftmaxOp>(Family::LinalgAggregate, softmax);
}
