#include "fuzz/generators/control/Bodies.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace isomer;
using namespace mlir;

Trips isomer::anyTrips(Draft &d) {
  int64_t step = d.random.weighted(weights::loopSteps).value;
  int64_t lower =
      d.random.percent(weights::shiftsLoop) ? d.random.between(-3, 7) : 0;
  if (d.random.percent(weights::emptiesLoop))
    return {lower, lower - d.random.between(0, 5), step};
  int64_t count = std::min<int64_t>(d.anyExtent(), step == 1 ? 8 : 4);
  return {lower, lower + count * step - d.random.between(0, step - 1), step};
}

LoopBounds isomer::boundsFor(Draft &d, Trips trips, Type type) {
  auto bound = [&](int64_t number, Span span, unsigned rarity) {
    if (d.uses(Feature::DynamicIndices) && d.random.oneIn(rarity))
      return anyBetween(d, type, span);
    return constantAtEntry(d, type, number);
  };
  auto [lower, upper, step] = trips;
  return {bound(lower, {lower, lower + 3}, 2),
          bound(upper, {std::min(lower, upper) - step - 2, upper}, 1),
          bound(step, {step, step + 2}, 3)};
}

static bool isCrowded(Draft &d) {
  unsigned count = 0;
  d.function.walk(
      [&](Operation *op) { count += !op->hasTrait<OpTrait::ConstantLike>(); });
  return count > weights::crowdedOps;
}

unsigned isomer::anyNestDepth(Draft &d) {
  unsigned left = isCrowded(d) ? 1 : 3;
  for (Operation *op = d.getInsertionBlock()->getParentOp(); op && left > 0;
       op = op->getParentOp())
    left -= isa<LoopLikeOpInterface>(op);
  return std::min(left, d.random.weighted(weights::nestDepths).value);
}

bool isomer::canCarry(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return canBeConstant(type) && (!shaped || shaped.getNumElements() > 0);
}

static Type anyCarriedType(Draft &d) {
  Type element = d.random.oneIn(4) ? d.anyFloat() : d.anyIntegerOrIndex();
  if (d.random.oneIn(8))
    return RankedTensorType::get({d.anyExtent()}, element);
  return d.maybeShaped(element);
}

Values isomer::anyCarried(Draft &d) {
  Values values;
  for (unsigned n = d.random.weighted(weights::numCarried).value; n > 0; --n)
    if (values.empty())
      values.push_back(d.chain(canCarry, anyCarriedType(d)));
    else
      values.push_back(
          d.of(d.random.oneIn(3) ? anyCarriedType(d) : values[0].getType()));
  return values;
}

Value isomer::updated(Draft &d, Value carried, ValueRange inputs) {
  Type type = carried.getType();
  Value change = compute(d, getElementTypeOrSelf(type), inputs);
  if (isa<TensorType>(type)) {
    Extents shape = assuredShape(carried);
    if (d.random.oneIn(2))
      change = combine(
          d, tensor::ExtractOp::create(d, carried, anyIndices(d, shape)),
          change);
    return tensor::InsertOp::create(d, change, carried, anyIndices(d, shape));
  }
  if (isa<VectorType>(type))
    change = vector::BroadcastOp::create(d, type, change);
  return combine(d, carried, change);
}

static Value invariant(Draft &d, Type type) {
  return atEntry(d, [&] { return d.fresh(type); });
}

/// An invariant op that must not run where the body does not.
static Value trap(Draft &d) {
  using namespace arith;
  Type type = d.anyIntegerOrIndex();
  // Its only divisor is -1, by which half of its values overflow.
  if (type.isInteger(1))
    type = d.getI8Type();
  StringRef name = d.random.anyOf<StringRef>(
      {DivSIOp::getOperationName(), DivUIOp::getOperationName(),
       RemSIOp::getOperationName(), RemUIOp::getOperationName(),
       CeilDivSIOp::getOperationName(), CeilDivUIOp::getOperationName(),
       FloorDivSIOp::getOperationName()});
  Values operands{invariant(d, type),
                  atEntry(d, [&] { return anyDivisor(d, type); })};
  return d.OpBuilder::create(d.getLoc(), d.getStringAttr(name), operands, type)
      ->getResult(0);
}

/// Scalars for a body to compute with.
static Values anyInputs(Draft &d, ValueRange counters) {
  Values inputs;
  for (Value counter : counters)
    if (d.random.oneIn(4))
      inputs.push_back(combine(d, counter, invariant(d, counter.getType())));
    else if (d.random.oneIn(3))
      inputs.push_back(counter);
  if (d.random.percent(weights::trapsInBody))
    inputs.push_back(trap(d));
  if (!d.productions.empty() && d.random.percent(weights::growsBody) &&
      !isCrowded(d)) {
    d.grow(1);
    if (Value made = d.pick(
            [](Type type) { return type.isSignlessIntOrIndexOrFloat(); }))
      inputs.push_back(made);
  }
  return inputs;
}

Values isomer::work(Draft &d, ValueRange carried, ValueRange counters,
                    Style style) {
  Values inputs = anyInputs(d, counters);
  bool stores = carried.empty() || d.random.oneIn(4);
  int loads = stores ? d.random.anyOf({0, 1, 1, 1, 2}) : d.random.oneIn(3);
  for (; loads > 0; --loads)
    inputs.push_back(loadFrom(d, anyBuffer(d), style));
  if (stores) {
    Buffer target = !inputs.empty() && d.random.oneIn(4)
                        ? bufferForLoops(d, inputs.back().getType())
                        : anyBuffer(d);
    storeTo(d, target, inputs, style);
  }

  Values next;
  for (Value value : carried) {
    // Itself, another carried value, or the next value of an earlier one.
    Values alike = llvm::to_vector(carried);
    alike.append(next);
    llvm::erase_if(alike,
                   [&](Value v) { return v.getType() != value.getType(); });
    if (d.random.oneIn(5))
      next.push_back(d.random.anyOf(alike));
    else if (d.random.oneIn(10))
      next.push_back(invariant(d, value.getType()));
    else if (d.random.oneIn(4))
      next.push_back(updated(d, d.chain(value.getType()), inputs));
    else
      next.push_back(updated(d, value, inputs));
  }
  return next;
}

Exchange::Exchange(Draft &d, ArrayRef<Trips> nest)
    : nest(nest), input(anyBuffer(d)) {
  Extents shape = llvm::map_to_vector(nest, [](Trips trips) {
    return std::max<int64_t>(trips.upper - trips.lower, 1);
  });
  Type element = input.getType().getElementType();
  output = d.random.oneIn(2) ? newBuffer(d, element, shape)
                             : bufferHolding(d, element, shape);
}

Value Exchange::work(Draft &d, ValueRange counters, Style style) const {
  SmallVector<AffineExpr> results(output.getType().getRank() - nest.size(),
                                  d.getAffineConstantExpr(0));
  for (auto [dim, trips] : llvm::enumerate(nest))
    results.push_back(d.getAffineDimExpr(dim) - trips.lower);
  Subscripts own{AffineMap::get(nest.size(), 0, results, d.getContext()),
                 counters};
  Values inputs = anyInputs(d, counters);
  if (rootOf(input) != rootOf(output) && !d.random.oneIn(4))
    inputs.push_back(loadFrom(d, input, style));
  if (d.random.oneIn(2))
    inputs.push_back(loadAt(d, output, own, style));
  Value value = compute(d, output.getType().getElementType(), inputs);
  storeAt(d, value, output, own, style);
  return value;
}

StringAttr isomer::addSymbol(Draft &d, Operation *symbol) {
  symbol->remove();
  return SymbolTable(d.function->getParentOp()).insert(symbol);
}
