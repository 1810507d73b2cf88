// The TOSA ops that only move elements.

#include "fuzz/generators/tosa/Tosa.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

using namespace mlir;

namespace isomer::model::tosa {

Value transpose(Draft &d, Value x) {
  auto order = llvm::to_vector_of<int32_t>(anyPermutation(d, rankOf(x)));
  return inferred<TransposeOp>(d, elementOf(x), x, order);
}

Value reshape(Draft &d, Value x) {
  Extents shape = anyReshaping(d, shapeOf(x));
  return ReshapeOp::create(d, typeOf(x).clone(shape), x,
                           getTosaConstShape(d, toShapeOperand(d, shape)));
}

static Value reverse(Draft &d, Value x) {
  return ReverseOp::create(d, x.getType(), x, d.random.below(rankOf(x)));
}

static Value slice(Draft &d, Value x) {
  Extents starts, sizes, shape;
  for (int64_t extent : shapeOf(x)) {
    int64_t known = extent == dynamic ? 1 : extent;
    int64_t start = d.random.oneIn(2) ? 0 : d.random.between(0, known - 1);
    int64_t rest = extent == dynamic ? dynamic : extent - start;
    starts.push_back(start);
    shape.push_back(d.random.oneIn(2) ? rest
                                      : d.random.between(1, known - start));
    // -1 means "to the end".
    sizes.push_back(shape.back() == dynamic ? -1 : shape.back());
  }
  Value start = getTosaConstShape(d, starts);
  return SliceOp::create(d, typeOf(x).clone(shape), x, start,
                         getTosaConstShape(d, sizes));
}

/// Often what a sum or a maximum would not notice.
static Value anyPadding(Draft &d, Type element) {
  RankedTensorType type = scalarOf(element);
  if (d.random.oneIn(3))
    return tosaDialect.of(d, type);
  if (d.random.oneIn(2))
    return tosaDialect.splat(d, type, 0);
  auto real = dyn_cast<FloatType>(element);
  if (!real)
    return tosaDialect.constant(
        d, DenseElementsAttr::get(type, APInt::getSignedMinValue(
                                            element.getIntOrFloatBitWidth())));
  auto least = d.random.anyOf({APFloat::getLargest, APFloat::getInf});
  return tosaDialect.constant(
      d, DenseElementsAttr::get(type, least(real.getFloatSemantics(), true)));
}

/// Leaves `margin` axes at either end as they are.
static Value padWithin(Draft &d, Value x, int64_t margin) {
  Extents amounts(2 * rankOf(x));
  for (int64_t i = 2 * margin; i < std::ssize(amounts) - 2 * margin; ++i)
    amounts[i] = d.random.anyOf({0, 0, 0, 0, 1, 1, 2});
  Value shape = getTosaConstShape(d, amounts);
  return inferred<PadOp>(d, elementOf(x), x, shape,
                         anyPadding(d, elementOf(x)));
}

static Value pad(Draft &d, Value x) { return padWithin(d, x, 0); }

Value padImage(Draft &d, Value x) { return padWithin(d, x, 1); }

static Value tile(Draft &d, Value x) {
  Extents multiples(rankOf(x), 1);
  for (int64_t n = d.random.between(1, 2); n > 0; --n)
    multiples[d.random.below(multiples.size())] = anyFactor(d);
  return inferred<TileOp>(d, elementOf(x), x, getTosaConstShape(d, multiples));
}

static Value concat(Draft &d, Value x) {
  uint32_t axis = d.random.below(rankOf(x));
  Values parts{x};
  for (int64_t n = d.random.anyOf({0, 1, 1, 1, 2}); n > 0; --n) {
    Extents shape = shapeOf(x);
    if (d.random.oneIn(2))
      shape[axis] = anyFactor(d);
    parts.push_back(tosaDialect.of(d, typeOf(x).clone(shape)));
  }
  d.random.shuffle(parts);
  return inferred<ConcatOp>(d, elementOf(x), parts, axis);
}

static Value gather(Draft &d, Value x) {
  Extents shape = shapeOf(x);
  int64_t rows = shape[1] == dynamic ? 1 : shape[1];
  Value indices = tosaDialect.repaired(
      d, RankedTensorType::get({shape[0], anyFactor(d)}, d.getI32Type()),
      [&](const APInt &n) { return APInt(32, n.urem(rows)); });
  return inferred<GatherOp>(d, elementOf(x), x, indices);
}

static Value scatter(Draft &d, Value x) {
  Extents shape = shapeOf(x);
  int64_t rows = shape[1] == dynamic ? 1 : shape[1],
          next = d.random.between(0, rows - 1);
  shape[1] = d.random.between(1, rows);
  Value indices = tosaDialect.repaired(
      d, RankedTensorType::get({shape[0], shape[1]}, d.getI32Type()),
      [&](const APInt &) { return APInt(32, next++ % rows); });
  return ScatterOp::create(d, x.getType(), x, indices,
                           tosaDialect.of(d, typeOf(x).clone(shape)));
}

/// There and back again, with an op between that the two can move through.
static Value transposeAround(Draft &d, Value x) {
  auto first = transpose(d, x).getDefiningOp<TransposeOp>();
  SmallVector<int32_t> back(rankOf(x));
  for (auto [i, axis] : llvm::enumerate(first.getPerms()))
    back[axis] = static_cast<int32_t>(i);
  Value y = oneOf<clamp, negate, with<binary<SubOp>>, with<mul>>(d, first);
  return inferred<TransposeOp>(d, elementOf(y), y, back);
}

void addDataMovement(Productions &table) {
  constexpr Family family = Family::TosaDataMovement;
  auto chain = [](std::vector<Step> steps) {
    return tosaDialect.chain({isAny, 1, 4}, std::move(steps));
  };
  table.add<TransposeOp>(family, chain({maybe<transpose>, transpose}));
  table.add<TransposeOp>(
      family, tosaDialect.chain({isNumber, 2, 4}, {transposeAround}));
  table.add<ReshapeOp, ConstShapeOp>(
      family, tosaDialect.chain({isAny, 0, 4}, {maybe<reshape>, reshape}));
  table.add<ReverseOp>(family, chain({reverse}));
  table.add<SliceOp>(family, chain({slice}));
  table.add<SliceOp>(family, chain({oneOf<concat, pad, tile>, slice}));
  table.add<PadOp>(family, chain({pad}));
  table.add<TileOp>(family, chain({tile}));
  table.add<ConcatOp>(family, chain({concat}));
  table.add<GatherOp>(family, tosaDialect.chain({isAny, 3, 3}, {gather}));
  table.add<ScatterOp>(family, tosaDialect.chain({isAny, 3, 3}, {scatter}));
}

} // namespace isomer::model::tosa
