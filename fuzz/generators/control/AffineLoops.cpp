// The affine ops that loop, load and store.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::affine;

/// `number`, or something in `span`. A second result may follow an outer loop;
/// it can only take trips away.
static Subscripts anyBound(Draft &d, int64_t number, Span span,
                           ValueRange outer) {
  MapOperands operands;
  auto symbol = [&] {
    return operands.add(anyBetween(d, d.getIndexType(), span));
  };
  SmallVector<AffineExpr> results{d.uses(Feature::DynamicIndices)
                                      ? symbol()
                                      : d.getAffineConstantExpr(number)};
  if (!outer.empty() && d.random.oneIn(6)) {
    AffineExpr counter = operands.add(d.random.anyOf(outer));
    if (d.random.oneIn(2))
      results.clear();
    results.push_back(counter + d.random.between(0, 2));
  } else if (d.uses(Feature::DynamicIndices) && d.random.oneIn(4)) {
    results.push_back(symbol());
  }
  return {operands.mapTo(results, d.getContext()), operands.all()};
}

static Values forNest(Draft &d, ArrayRef<Trips> nest, ValueRange carried,
                      Values counters) {
  // Most passes are about the subscripts, and not about the counters' values.
  if (nest.empty())
    return work(d, carried, d.random.oneIn(2) ? counters : Values(),
                Style::Affine);
  auto [first, end, step] = nest[0];
  Subscripts lower = d.random.oneIn(2)
                         ? Subscripts{d.getConstantAffineMap(first), {}}
                         : anyBound(d, first, {first, first + 2}, counters);
  Subscripts upper =
      anyBound(d, end, {std::min(first, end) - 2, end}, counters);
  auto loop = AffineForOp::create(d, lower.operands, lower.map, upper.operands,
                                  upper.map, step, carried);
  counters.push_back(loop.getInductionVar());
  fillBody<AffineYieldOp>(d, loop.getBody(), [&] {
    Values next =
        forNest(d, nest.drop_front(), loop.getRegionIterArgs(), counters);
    return d.random.oneIn(6) ? forNest(d, {}, next, counters) : next;
  });
  return loop.getResults();
}

static SmallVector<Trips> anyNest(Draft &d, unsigned maxDepth) {
  SmallVector<Trips> nest(std::min(anyNestDepth(d), maxDepth));
  // Many passes give up on any loop that is not in normal form.
  bool isNormal = d.random.oneIn(2);
  for (Trips &trips : nest)
    trips = isNormal ? Trips{0, d.anyExtent(), 1} : anyTrips(d);
  return nest;
}

static void forLoop(Draft &d) {
  Values carried = d.random.oneIn(2) ? anyCarried(d) : Values();
  forNest(d, anyNest(d, 3), carried, {});
}

static void siblings(Draft &d) {
  SmallVector<Trips> nest = anyNest(d, 2);
  forNest(d, nest, {}, {});
  forNest(d, nest, {}, {});
}

static void parallel(Draft &d) {
  using enum arith::AtomicRMWKind;
  SmallVector<Trips> nest = anyNest(d, 2);
  if (nest.empty())
    return;
  Exchange exchange(d, nest);
  SmallVector<AffineMap> lower, upper;
  Extents steps;
  for (Trips trips : nest) {
    lower.push_back(d.getConstantAffineMap(trips.lower));
    upper.push_back(d.getConstantAffineMap(trips.upper));
    steps.push_back(trips.step);
  }
  SmallVector<Type> types;
  SmallVector<arith::AtomicRMWKind> kinds;
  if (d.random.oneIn(3)) {
    types.push_back(d.anyElement());
    kinds.push_back(types[0].isFloat()
                        ? d.random.anyOf({addf, mulf, maximumf, minimumf})
                        : d.random.anyOf({addi, muli, andi, ori}));
  }
  auto loop = AffineParallelOp::create(d, types, kinds, lower, ValueRange(),
                                       upper, ValueRange(), steps);
  fillBody<AffineYieldOp>(d, loop.getBody(), [&] {
    Value value = exchange.work(d, loop.getIVs(), Style::Affine);
    return types.empty() ? Values() : Values{convertTo(d, value, types[0])};
  });
}

static void accesses(Draft &d) {
  for (int64_t n = d.random.between(1, 3); n > 0; --n)
    loadOrStore(d, anyBuffer(d), Style::Affine);
}

static void vectorAccesses(Draft &d) {
  Type element = anyBuffer(d).getType().getElementType();
  for (int64_t n = d.random.between(1, 3); n > 0; --n) {
    auto type = VectorType::get({d.anyExtent()}, element);
    Buffer buffer = bufferHolding(d, element, type.getShape());
    auto [map, operands] =
        anySubscripts(d, roomFor(buffer, type.getShape()), Style::Affine);
    if (d.random.oneIn(2))
      AffineVectorLoadOp::create(d, type, buffer, map, operands);
    else
      AffineVectorStoreOp::create(d, d.chain(type), buffer, map, operands);
  }
}

static void prefetch(Draft &d) {
  Buffer buffer = anyBuffer(d);
  auto [map, operands] = anySubscripts(d, assuredShape(buffer), Style::Affine);
  if (map.getNumResults() > 0)
    AffinePrefetchOp::create(d, buffer, map, operands, false, 3, true);
  loadOrStore(d, buffer, Style::Affine);
}

static void aroundTemporary(Draft &d) {
  withTemporary(d, Style::Affine, d.random.anyOf({forLoop, forLoop, accesses}));
}

void isomer::addAffineLoopProductions(Productions &table) {
  using enum Family;
  for (Family family : {AffineLoop, AffineLoop}) {
    table.add<AffineForOp, AffineYieldOp>(family, forLoop);
    table.add<AffineForOp>(family, siblings);
    table.add<AffineForOp>(family, aroundTemporary);
  }
  for (Family family : {AffineLoop, AffineExpression})
    table.add<AffineForOp>(family, forLoop);
  table.add<AffineParallelOp>(AffineLoop, parallel);
  table.add<AffineLoadOp, AffineStoreOp>(AffineLoop, accesses);
  table.add<AffineVectorLoadOp, AffineVectorStoreOp>(AffineLoop,
                                                     vectorAccesses);
  table.add<AffinePrefetchOp>(AffineLoop, prefetch);
}
