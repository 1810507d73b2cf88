// The affine ops that compute or test indices.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::affine;

/// It is small, as it is not settled what an affine overflow means.
static Value anyOperand(Draft &d) {
  Values values = d.visible([](Type type) { return type.isIndex(); });
  llvm::erase_if(values, [](Value value) {
    Operation *op = value.getDefiningOp();
    bool isAffine = op && isa<AffineDialect>(op->getDialect()) &&
                    op->getNumRegions() == 0 && isMemoryEffectFree(op);
    return !isValidDim(value) || !(isAffine || spanOf(value));
  });
  if (!values.empty() && !d.random.oneIn(4))
    return d.random.oneIn(2) ? values[0] : d.random.anyOf(values);
  if (d.random.oneIn(5))
    return constantAtEntry(d, d.getIndexType(), d.random.between(-9, 17));
  return anyBetween(d, d.getIndexType(),
                    {d.random.anyOf({0, 0, -9}), d.random.between(3, 40)});
}

static Value anyPositive(Draft &d) {
  return anyBetween(d, d.getIndexType(), {1, 6});
}

static AffineExpr anyExpr(Draft &d, MapOperands &operands, int64_t depth) {
  if (depth == 0)
    return operands.add(anyOperand(d));
  AffineExpr lhs = anyExpr(d, operands, depth - 1);
  if (d.random.oneIn(3)) {
    AffineExpr rhs = anyExpr(d, operands, d.random.between(0, depth - 1));
    return d.random.oneIn(3) ? lhs - rhs : lhs + rhs;
  }
  // Few numbers, so that factors and divisors meet.
  AffineExpr rhs =
      d.uses(Feature::DynamicIndices) && d.random.oneIn(2)
          ? operands.add(anyPositive(d))
          : d.getAffineConstantExpr(d.anyExtent() * d.random.anyOf({1, 1, 2}));
  return d.random.anyOf({lhs + rhs, lhs - rhs, lhs * rhs, lhs * rhs, -lhs * rhs,
                         lhs % rhs, lhs % rhs, lhs.floorDiv(rhs),
                         lhs.floorDiv(rhs), lhs.ceilDiv(rhs)});
}

static Subscripts anyMap(Draft &d, int64_t numResults, int64_t maxDepth) {
  MapOperands operands;
  SmallVector<AffineExpr> results;
  for (; numResults > 0; --numResults)
    results.push_back(
        !results.empty() && d.random.oneIn(4)
            ? d.getAffineConstantExpr(d.random.between(-2, 8))
            : anyExpr(d, operands, d.random.between(1, maxDepth)));
  return {operands.mapTo(results, d.getContext()), operands.all()};
}

template <typename OpT, int64_t MaxResults>
static void applyMap(Draft &d) {
  auto [map, operands] =
      anyMap(d, d.random.between(1, MaxResults), MaxResults == 1 ? 4 : 2);
  OpT::create(d, map, operands);
}

static void affineIf(Draft &d) {
  Values values = anyCarried(d);
  auto [map, operands] = anyMap(d, d.random.between(1, 2), 2);
  auto isEquality = llvm::map_to_vector(
      map.getResults(), [&](AffineExpr) { return d.random.oneIn(4); });
  auto set = IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                             map.getResults(), isEquality);
  auto op = AffineIfOp::create(d, TypeRange(values), set, operands,
                               !values.empty() || d.random.oneIn(2));
  for (Region &region : op->getRegions())
    if (!region.empty())
      fillBody<AffineYieldOp>(d, &region.front(), [&] {
        return work(d, values, {}, Style::Affine);
      });
}

using Basis = SmallVector<OpFoldResult>;

/// Often it ends as `earlier` does, so that the two ops cancel in part.
static Basis anyBasis(Draft &d, ArrayRef<OpFoldResult> earlier) {
  Basis basis;
  if (!d.random.oneIn(4))
    basis.assign(earlier.begin() + d.random.below(earlier.size() / 2 + 1),
                 earlier.end());
  for (int64_t n = d.random.between(basis.empty(), basis.empty() ? 3 : 1);
       n > 0; --n)
    basis.insert(basis.begin(),
                 d.uses(Feature::DynamicIndices)
                     ? OpFoldResult(anyPositive(d))
                     : OpFoldResult(d.getIndexAttr(d.anyExtent())));
  return basis;
}

static void delinearize(Draft &d) {
  Value linear = anyOperand(d);
  auto source = linear.getDefiningOp<AffineLinearizeIndexOp>();
  Basis basis = anyBasis(d, source ? source.getMixedBasis() : Basis());
  // An outer bound is a promise, which some input must be able to keep.
  std::optional<Span> span = spanOf(linear);
  bool canKeep = span ? span->low <= 0 && span->high >= 0
                      : source && source.hasOuterBound() &&
                            basis == source.getMixedBasis();
  bool hasOuterBound = canKeep && d.random.oneIn(2);
  AffineDelinearizeIndexOp::create(d, linear, basis, hasOuterBound);
}

static void linearize(Draft &d) {
  Value newest = d.pick([](Type type) { return type.isIndex(); });
  auto source =
      newest ? newest.getDefiningOp<AffineDelinearizeIndexOp>() : nullptr;
  Basis earlier = source ? source.getMixedBasis() : Basis();
  Basis basis = anyBasis(d, earlier);
  Values indices;
  for (auto [at, extent] : llvm::enumerate(basis)) {
    size_t back = basis.size() - at;
    if (back <= earlier.size() && earlier[earlier.size() - back] == extent &&
        !d.random.oneIn(5))
      indices.push_back(source.getResult(source.getNumResults() - back));
    else if (int64_t limit = getConstantIntValue(extent).value_or(1);
             d.random.oneIn(4))
      indices.push_back(d.index(d.random.between(0, limit - 1)));
    else
      indices.push_back(anyBetween(d, d.getIndexType(), {0, limit - 1}));
  }
  AffineLinearizeIndexOp::create(d, indices,
                                 ArrayRef(basis).drop_front(d.random.oneIn(3)),
                                 /*disjoint=*/d.random.oneIn(2));
}

static void thereAndBack(Draft &d) {
  bool startsLinear = d.random.oneIn(2);
  (startsLinear ? delinearize : linearize)(d);
  (startsLinear ? linearize : delinearize)(d);
}

void isomer::addAffineExpressionProductions(Productions &table) {
  using enum Family;
  for (Family family : {AffineExpression, AffineExpression, AffineLoop})
    table.add<AffineApplyOp>(family, applyMap<AffineApplyOp, 1>);
  table.add<AffineMinOp>(AffineExpression, applyMap<AffineMinOp, 3>);
  table.add<AffineMaxOp>(AffineExpression, applyMap<AffineMaxOp, 3>);
  for (Family family : {AffineExpression, AffineLoop})
    table.add<AffineIfOp>(family, affineIf);
  table.add<AffineDelinearizeIndexOp>(AffineExpression, delinearize);
  table.add<AffineLinearizeIndexOp>(AffineExpression, linearize);
  table.add(AffineExpression, thereAndBack);
}
