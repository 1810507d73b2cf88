// The vector ops that combine elements.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/vector/Vectors.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::vector;

static CombiningKind anyKind(Draft &d, Type element) {
  using enum CombiningKind;
  if (d.random.oneIn(3))
    return ADD;
  if (element.isFloat())
    return d.random.anyOf({MUL, MINNUMF, MAXNUMF, MINIMUMF, MAXIMUMF});
  return d.random.anyOf({MUL, MINUI, MINSI, MAXUI, MAXSI, AND, OR, XOR});
}

static Value anyAccumulator(Draft &d, Type type) {
  return d.random.oneIn(3) ? d.constant(type, 0) : vectorOperand(d, type);
}

/// A following op may be taken into the accumulator.
static void finishWith(Draft &d, Operation *op) {
  Value result = maybeMasked(d, op)->getResult(0);
  if (d.random.oneIn(3))
    accumulate(d, result, d.of(result.getType()));
}

static void reduction(Draft &d) {
  Vector source = anyVector(d, {.maxRank = 1});
  Type element = source.getType().getElementType();
  Value start = d.random.oneIn(2) ? anyAccumulator(d, element) : Value();
  CombiningKind kind = anyKind(d, element);
  auto flags = element.isFloat() ? anyFastMath(d) : arith::FastMathFlags::none;
  finishWith(d, ReductionOp::create(d, kind, source, start, flags));
}

static void multiReduction(Draft &d) {
  Vector source = anyVector(d, {.minRank = 1});
  Type element = source.getType().getElementType();
  SmallVector<bool> isReduced;
  AxisList kept;
  int64_t surely =
      d.random.oneIn(20) ? -1 : d.random.below(source.getType().getRank());
  for (VectorAxis dim : axesOf(source.getType())) {
    isReduced.push_back(std::ssize(isReduced) == surely || d.random.oneIn(3));
    if (!isReduced.back())
      kept.push_back(dim);
  }
  Value start = anyAccumulator(d, vectorOrScalar(kept, element));
  finishWith(d, MultiDimReductionOp::create(d, source, start, isReduced,
                                            anyKind(d, element)));
}

static void contract(Draft &d) {
  Vector lhs = anyVector(d, {.minRank = 1});
  Type element = lhs.getType().getElementType();
  if (element.isIndex())
    return;
  // The loops are those of `lhs` and at times one more, numbered in any order.
  AxisList loops = axesOf(lhs.getType());
  Extents left = llvm::to_vector(llvm::seq<int64_t>(loops.size()));
  Extents right, result;
  int64_t summed = d.random.anyOf(left);
  for (int64_t loop : left) {
    bool isSummed = loop == summed || d.random.oneIn(5);
    if (isSummed || d.random.oneIn(4))
      right.push_back(loop);
    if (!isSummed)
      result.push_back(loop);
  }
  if (loops.size() < 3 && !d.random.oneIn(3)) {
    right.push_back(loops.size());
    result.push_back(loops.size());
    loops.push_back({d.anyExtent()});
  }
  d.random.shuffle(right);
  d.random.shuffle(result);
  // Lowerings look for parallel loops that come before the others.
  Extents order = d.random.permutation(loops.size());
  auto isParallel = [&](int64_t at) { return llvm::is_contained(result, at); };
  if (!d.random.oneIn(4))
    llvm::sort(order, [&](int64_t one, int64_t other) {
      return std::pair(!isParallel(one), one) <
             std::pair(!isParallel(other), other);
    });

  SmallVector<AffineMap> maps;
  auto addOperand = [&](ArrayRef<int64_t> used) {
    AxisList dims;
    SmallVector<AffineExpr> exprs;
    for (int64_t loop : used) {
      dims.push_back(loops[loop]);
      exprs.push_back(
          d.getAffineDimExpr(llvm::find(order, loop) - order.begin()));
    }
    maps.push_back(AffineMap::get(loops.size(), 0, exprs, d.getContext()));
    return vectorOrScalar(dims, element);
  };
  addOperand(left);
  Value rhs = vectorOperand(d, addOperand(right));
  Value start = anyAccumulator(d, addOperand(result));
  auto iterators = llvm::map_to_vector(order, [&](int64_t loop) -> Attribute {
    return d.getAttr<IteratorTypeAttr>(
        isParallel(loop) ? IteratorType::parallel : IteratorType::reduction);
  });
  finishWith(d, ContractionOp::create(
                    d, lhs, rhs, start, d.getAffineMapArrayAttr(maps),
                    d.getArrayAttr(iterators), anyKind(d, element)));
}

static void outerProduct(Draft &d) {
  Vector lhs = anyVector(d, {.minRank = 1, .maxRank = 1});
  Type element = lhs.getType().getElementType();
  AxisList dims = axesOf(lhs.getType());
  if (!d.random.oneIn(4))
    dims.push_back({d.anyExtent(), dims[0].isScalable});
  Value rhs =
      vectorOperand(d, vectorOrScalar(ArrayRef(dims).drop_front(), element));
  VectorType type = vectorOf(dims, element);
  if (d.random.oneIn(4)) {
    OuterProductOp::create(d, type, lhs, rhs, Value());
    return;
  }
  Value start = anyAccumulator(d, type);
  finishWith(
      d, OuterProductOp::create(d, type, lhs, rhs, start, anyKind(d, element)));
}

static void scan(Draft &d) {
  Vector source = anyVector(d, {.minRank = 1, .isFixed = true});
  Type element = source.getType().getElementType();
  AxisList dims = axesOf(source.getType());
  size_t along = d.random.below(dims.size());
  dims.erase(dims.begin() + along);
  Value start = anyAccumulator(d, vectorOf(dims, element));
  CombiningKind kind = anyKind(d, element);
  ScanOp::create(d, kind, source, start, along, d.random.oneIn(2));
}

static void elementwise(Draft &d) {
  Vector lhs = anyVector(d);
  Value rhs = vectorOperand(d, lhs.getType());
  if (getElementTypeOrSelf(lhs).isFloat() && d.random.oneIn(2))
    FMAOp::create(d, lhs, rhs, vectorOperand(d, lhs.getType()));
  else
    combine(d, lhs, rhs);
}

void isomer::addVectorReductionProductions(Productions &table) {
  using enum Family;
  table.add<ReductionOp, MaskOp, YieldOp>(VectorReduction, reduction);
  for (Family family : {VectorReduction, VectorReduction}) {
    table.add<MultiDimReductionOp>(family, multiReduction);
    table.add<ContractionOp>(family, contract);
  }
  table.add<OuterProductOp>(VectorReduction, outerProduct);
  table.add<ScanOp>(VectorReduction, scan);
  for (Family family : {VectorReduction, VectorDataMovement})
    table.add<FMAOp>(family, elementwise);
}
