// The scf ops that run in sequence.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::scf;

static Type anyCounterType(Draft &d) {
  if (!d.random.oneIn(3))
    return d.getIndexType();
  IntegerType type = d.anyInteger();
  return type.getWidth() >= 8 && type.getWidth() <= 64 ? type : d.getI8Type();
}

/// A few long steps across a narrow type. The last one does not overflow.
static LoopBounds farApart(Draft &d, Type type, bool isUnsigned) {
  int64_t half = int64_t(1) << (widthOf(type) - 1), range = 2 * half - 1;
  int64_t count = d.random.between(1, 4);
  int64_t step = d.random.between(1, std::min(half - 1, range / count));
  int64_t lower =
      (isUnsigned ? 0 : -half) + d.random.between(0, range - count * step);
  int64_t upper = lower + count * step - d.random.between(0, step - 1);
  return {constantAtEntry(d, type, lower), constantAtEntry(d, type, upper),
          constantAtEntry(d, type, step)};
}

static LoopBounds anyBounds(Draft &d, Type type, bool isUnsigned) {
  if (widthOf(type) <= 32 && d.random.oneIn(5))
    return farApart(d, type, isUnsigned);
  Trips trips = anyTrips(d);
  // A negative bound would be huge.
  int64_t shift = isUnsigned ? 16 : 0;
  return boundsFor(d, {trips.lower + shift, trips.upper + shift, trips.step},
                   type);
}

static Values forNest(Draft &d, Type type, unsigned depth, ValueRange carried,
                      Values counters) {
  if (depth == 0)
    return work(d, carried, counters);
  bool isUnsigned = d.random.oneIn(8);
  auto [lower, upper, step] = anyBounds(d, type, isUnsigned);
  auto loop =
      ForOp::create(d, lower, upper, step, carried, nullptr, isUnsigned);
  counters.push_back(loop.getInductionVar());
  fillBody<YieldOp>(d, loop.getBody(), [&] {
    Values next =
        forNest(d, type, depth - 1, loop.getRegionIterArgs(), counters);
    return depth > 1 && d.random.oneIn(5) ? work(d, next, counters) : next;
  });
  return loop.getResults();
}

static void forLoop(Draft &d) {
  Values carried = anyCarried(d);
  Type type = anyCounterType(d);
  forNest(d, type, anyNestDepth(d), carried, {});
}

static Values branchOn(Draft &d, Value condition, ValueRange values) {
  bool hasElse = !values.empty() || d.random.oneIn(2);
  auto op = IfOp::create(d, TypeRange(values), condition, hasElse);
  for (Region &region : op->getRegions())
    if (!region.empty())
      fillBody<YieldOp>(d, &region.front(), [&] { return work(d, values); });
  return op.getResults();
}

static void ifThenElse(Draft &d) {
  Values values = anyCarried(d);
  branchOn(d, anyCondition(d), values);
}

/// The first value counts the trips.
static void whileLoop(Draft &d) {
  if (anyNestDepth(d) == 0)
    return;
  LoopBounds bounds = anyBounds(d, anyCounterType(d), /*isUnsigned=*/false);
  Values initial{bounds.lower};
  initial.append(anyCarried(d));
  // The condition passes each value on, and at times one of them twice.
  auto passed = llvm::to_vector(llvm::seq(initial.size()));
  if (d.random.oneIn(2))
    passed.push_back(d.random.anyOf(passed));
  if (d.random.oneIn(2))
    d.random.shuffle(passed);
  auto pass = [&](ArrayRef<Value> values) {
    return llvm::map_to_vector(passed, [&](size_t at) { return values[at]; });
  };
  auto loop =
      WhileOp::create(d, TypeRange(pass(initial)), initial, nullptr, nullptr);

  d.inside(loop.getBeforeBody(), [&] {
    Value counter = loop.getBeforeArguments()[0];
    Values values(loop.getBeforeArguments().drop_front());
    Value goesOn =
        arith::CmpIOp::create(d,
                              d.random.oneIn(4) ? arith::CmpIPredicate::sle
                                                : arith::CmpIPredicate::slt,
                              counter, bounds.upper);
    if (d.random.oneIn(4))
      values = work(d, values, counter);
    if (d.random.oneIn(6))
      goesOn = arith::AndIOp::create(d, goesOn, anyCondition(d));
    if (d.random.oneIn(3))
      values = branchOn(d, goesOn, values);
    values.insert(values.begin(), counter);
    ConditionOp::create(d, goesOn, pass(values));
  });
  fillBody<YieldOp>(d, loop.getAfterBody(), [&] {
    Values values(initial.size());
    for (auto [at, argument] : llvm::zip(passed, loop.getAfterArguments()))
      if (!values[at] || d.random.oneIn(2))
        values[at] = argument;
    Values next = work(d, ArrayRef(values).drop_front(), values[0]);
    next.insert(next.begin(), arith::AddIOp::create(d, values[0], bounds.step));
    return next;
  });
}

static void indexSwitch(Draft &d) {
  Values values = anyCarried(d);
  Extents cases = d.random.permutation(5);
  cases.resize(d.random.between(0, 3));
  // Some lowerings narrow the index.
  if (d.random.oneIn(8))
    cases.push_back(d.random.anyOf<int64_t>({-1, (int64_t(1) << 32) + 7}));
  Value chosen =
      d.random.oneIn(2) ? d.chain(d.getIndexType()) : d.indexBelow(5);
  auto op =
      IndexSwitchOp::create(d, TypeRange(values), chosen, cases, cases.size());
  for (Region &region : op->getRegions())
    fillBody<YieldOp>(d, &region.emplaceBlock(),
                      [&] { return work(d, values); });
}

/// What is made inside may stay unused, unlike in the function's own body.
static void executeRegion(Draft &d) {
  Values values = anyCarried(d);
  auto op = ExecuteRegionOp::create(d, TypeRange(values), d.random.oneIn(6));
  fillBody<YieldOp>(d, &op.getRegion().emplaceBlock(), [&] {
    if (d.random.oneIn(2))
      d.random.anyOf({forLoop, whileLoop, ifThenElse})(d);
    return work(d, values);
  });
}

static void aroundTemporary(Draft &d) {
  withTemporary(d, Style::Plain,
                d.random.anyOf({forLoop, whileLoop, ifThenElse}));
}

void isomer::addScfProductions(Productions &table) {
  using enum Family;
  for (Family family : {Scf, Scf, Scf, Scf, Bufferization})
    table.add<ForOp, YieldOp>(family, forLoop);
  for (Family family : {Scf, Scf, Bufferization}) {
    table.add<IfOp>(family, ifThenElse);
    table.add<WhileOp, ConditionOp>(family, whileLoop);
  }
  table.add<IndexSwitchOp>(Scf, indexSwitch);
  table.add<ExecuteRegionOp>(Scf, executeRegion);
  table.add(Scf, aroundTemporary);
}
