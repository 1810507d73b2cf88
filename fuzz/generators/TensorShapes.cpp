// The ops of `tensor` that make a tensor, or give it another shape.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::tensor;

static void castShape(Draft &d) {
  TensorValue x = anyTensorValue(d);
  Extents shape(x.getType().getShape());
  // Only an argument can be trusted to take any extent.
  for (int64_t &extent : shape)
    if (ShapedType::isStatic(extent) && d.random.oneIn(2))
      extent = ShapedType::kDynamic;
    else if (ShapedType::isDynamic(extent) && isa<BlockArgument>(x) &&
             d.random.oneIn(2))
      extent = d.random.between(1, 3);
  Value source = x;
  if (d.uses(Feature::Unranked))
    source = CastOp::create(
        d, UnrankedTensorType::get(x.getType().getElementType()), x);
  else if (auto earlier = x.getDefiningOp<CastOp>();
           earlier && earlier.getSource().getType().hasRank() &&
           d.random.oneIn(2))
    shape.assign(earlier.getSource().getType().getShape());
  CastOp::create(d, x.getType().clone(shape), source);
}

static void bitcast(Draft &d) {
  TensorValue x = anyTensorValue(d);
  Type bits = d.getIntegerType(widthOf(x.getType()));
  BitcastOp::create(d, x.getType().clone(bits), x);
}

static void collapse(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  SmallVector<ReassociationIndices> groups;
  for (int64_t axis : llvm::seq(x.getType().getRank())) {
    if (groups.empty() || d.random.oneIn(3))
      groups.emplace_back();
    groups.back().push_back(axis);
  }
  if (llvm::count(x.getType().getShape(), 1) == x.getType().getRank() &&
      d.random.oneIn(2))
    groups.clear();
  CollapseShapeOp::create(d, x, groups);
}

static void expand(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  SmallVector<ReassociationIndices> groups;
  Mixed sizes;
  for (OpFoldResult size : sizesOf(d, x)) {
    Mixed parts{size};
    if (d.random.oneIn(2)) {
      std::optional<int64_t> extent = getConstantIntValue(size);
      int64_t factor = d.random.between(1, 3);
      if (extent && *extent % factor != 0)
        factor = 1;
      if (isa<Attribute>(size))
        parts = {d.getIndexAttr(*extent / factor)};
      else if (factor > 1)
        parts = {Value(
            arith::DivUIOp::create(d, cast<Value>(size), d.index(factor)))};
      parts.push_back(d.getIndexAttr(factor));
      d.random.shuffle(parts);
    }
    groups.push_back(llvm::to_vector<2>(llvm::seq<int64_t>(
        std::ssize(sizes), std::ssize(sizes) + std::ssize(parts))));
    sizes.append(parts);
  }
  ExpandShapeOp::create(d, x.getType().clone(decomposeMixedValues(sizes).first),
                        x, groups, sizes);
}

static void reshape(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Mixed sizes = sizesOf(d, x);
  d.random.shuffle(sizes);
  if (d.random.oneIn(3))
    sizes.push_back(d.getIndexAttr(1));
  Values extents;
  for (OpFoldResult size : sizes)
    extents.push_back(isa<Value>(size) ? cast<Value>(size)
                                       : d.index(*getConstantIntValue(size)));
  Extents shape = decomposeMixedValues(sizes).first;
  if (d.uses(Feature::DynamicExtents))
    llvm::fill(shape, ShapedType::kDynamic);
  ReshapeOp::create(d, x.getType().clone(shape), x,
                    FromElementsOp::create(d, extents));
}

static void concat(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  int64_t axis = d.random.between(0, x.getType().getRank() - 1);
  Values parts{x};
  for (int64_t n = d.random.between(0, 2); n > 0; --n) {
    Mixed sizes = sizesOf(d, x);
    sizes[axis] = anySizes(d, 1)[0];
    parts.push_back(d.random.oneIn(4)
                        ? x
                        : tensorOf(d, sizes, x.getType().getElementType()));
  }
  d.random.shuffle(parts);
  ConcatOp::create(d, axis, parts);
}

static void dim(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  DimOp::create(d, x, d.indexBelow(x.getType().getRank()));
}

static void fromElements(Draft &d) {
  Type element = d.anyElement();
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  for (int64_t &extent : shape)
    extent = std::min<int64_t>(extent, 3);
  Values choices{d.chain(element), d.of(element)}, elements;
  while (std::ssize(elements) < llvm::product_of(shape))
    elements.push_back(d.random.anyOf(choices));
  FromElementsOp::create(d, RankedTensorType::get(shape, element), elements);
}

static void splat(Draft &d) {
  Value scalar = d.chain(d.anyElement());
  SplatOp::create(d, scalar, anySizes(d, d.random.between(0, 2)));
}

static void generate(Draft &d) {
  auto [shape, dynamic] =
      decomposeMixedValues(anySizes(d, d.random.between(1, 2)));
  Type element = d.anyElement();
  auto op =
      GenerateOp::create(d, RankedTensorType::get(shape, element), dynamic);
  Block *body = addBlock(d, op.getBody(),
                         SmallVector<Type>(shape.size(), d.getIndexType()));
  d.inside(body, [&] {
    YieldOp::create(d, compute(d, element, body->getArguments()));
  });
}

void isomer::addTensorShapeProductions(Productions &table) {
  Family family = Family::TensorShape;
  table.add<CastOp>(family, castShape);
  table.add<BitcastOp>(family, bitcast);
  table.add<CollapseShapeOp>(family, collapse);
  table.add<ExpandShapeOp>(family, expand);
  table.add<ReshapeOp>(family, reshape);
  table.add<ConcatOp, EmptyOp>(family, concat);
  table.add<DimOp>(family, dim);
  table.add<RankOp>(family,
                    [](Draft &d) { RankOp::create(d, anyTensorValue(d)); });
  table.add<FromElementsOp>(family, fromElements);
  table.add<SplatOp>(family, splat);
  table.add<GenerateOp, YieldOp>(family, generate);
}
