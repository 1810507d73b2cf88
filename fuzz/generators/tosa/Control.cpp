// TOSA's conditionals and loops.

#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model::tosa {

/// Gives `region` a block that takes `inputs`, and yields what `fill` returns.
static void fillRegion(Draft &d, Region &region, ValueRange inputs,
                       function_ref<Values(ValueRange)> fill) {
  Block &block = region.emplaceBlock();
  for (Type type : inputs.getTypes())
    block.addArgument(type, d.getLoc());
  d.inside(&block, [&] { YieldOp::create(d, fill(block.getArguments())); });
}

/// Another value of the shape of `x`.
static Value update(Draft &d, Value x) {
  d.grow(d.random.below(2));
  if (typeOf(x).hasStaticShape())
    if (Value y = d.pick([&](Type type) { return type == x.getType(); }))
      x = y;
  return maybe<oneOf<clamp, negate>>(d, x);
}

static Value condIf(Draft &d, Value x) {
  Value condition = tosaDialect.of(
      d, RankedTensorType::get(Extents(d.random.below(2), 1), d.getI1Type()));
  // Without an input, the regions capture it.
  Values inputs(d.random.below(2), x);
  auto op = IfOp::create(d, x.getType(), condition, inputs);
  for (Region &region : op->getRegions())
    fillRegion(d, region, inputs, [&](ValueRange arguments) {
      return Values{update(d, arguments.empty() ? x : arguments[0])};
    });
  return op.getResult(0);
}

static Value whileLoop(Draft &d, Value x) {
  auto counter = RankedTensorType::get({}, d.getI32Type());
  Value limit = tosaDialect.fresh(d, counter);
  limit = clampTo(d, limit, d.getI32IntegerAttr(0), d.getI32IntegerAttr(3),
                  NanPropagationMode::PROPAGATE);
  Values inputs{tosaDialect.splat(d, counter, 0), x};
  auto op = WhileOp::create(d, ValueRange(inputs).getTypes(), inputs);
  fillRegion(d, op.getCondGraph(), inputs, [&](ValueRange state) {
    return Values{compare<GreaterOp>(d, limit, state[0])};
  });
  fillRegion(d, op.getBodyGraph(), inputs, [&](ValueRange state) {
    Value next = update(d, state[1]);
    return Values{binary<AddOp>(d, state[0], tosaDialect.splat(d, counter, 1)),
                  next};
  });
  return op.getResult(1);
}

/// The type of a result must stay that of what the regions yield.
template <Step Control>
static void control(Draft &d) {
  Control(d, tosaDialect.begin(d, {isNumber}));
}

void addControl(Productions &table) {
  table.add<IfOp, YieldOp>(Family::TosaElementwise, control<condIf>);
  table.add<WhileOp>(Family::TosaElementwise, control<whileLoop>);
}

} // namespace isomer::model::tosa
