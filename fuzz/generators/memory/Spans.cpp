#include "fuzz/generators/memory/Spans.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace isomer;
using namespace mlir;

using MaybeSpan = std::optional<Span>;

/// Larger numbers count as unknown, so that no product overflows.
static MaybeSpan ifSmall(int64_t one, int64_t other) {
  constexpr int64_t limit = 1 << 20;
  Span span{std::min(one, other), std::max(one, other)};
  return span.low > -limit && span.high < limit ? MaybeSpan(span)
                                                : std::nullopt;
}

static MaybeSpan spanOfBinary(AffineExprKind kind, MaybeSpan x, MaybeSpan y) {
  if (y && y->low > 0 && kind == AffineExprKind::Mod)
    return Span{0, y->high - 1};
  if (!x || !y)
    return {};
  if (kind == AffineExprKind::Add)
    return ifSmall(x->low + y->low, x->high + y->high);
  if (y->size() != 1)
    return {};
  if (kind == AffineExprKind::Mul)
    return ifSmall(x->low * y->low, x->high * y->low);
  if (y->low <= 0)
    return {};
  auto divide = [&](int64_t number) {
    return kind == AffineExprKind::FloorDiv
               ? llvm::divideFloorSigned(number, y->low)
               : llvm::divideCeilSigned(number, y->low);
  };
  return Span{divide(x->low), divide(x->high)};
}

std::optional<Span> isomer::spanOf(AffineMap map, ValueRange operands) {
  AffineExpr expr = map.getResult(0);
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return ifSmall(number.getValue(), number.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return spanOf(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return spanOf(operands[map.getNumDims() + symbol.getPosition()]);
  auto part = [&](AffineExpr side) {
    return spanOf(AffineMap::get(map.getNumDims(), map.getNumSymbols(), side),
                  operands);
  };
  auto binary = cast<AffineBinaryOpExpr>(expr);
  return spanOfBinary(expr.getKind(), part(binary.getLHS()),
                      part(binary.getRHS()));
}

static MaybeSpan spanOfMixed(OpFoldResult mixed) {
  if (std::optional<int64_t> number = getConstantIntValue(mixed))
    return ifSmall(*number, *number);
  auto value = dyn_cast<Value>(mixed);
  return value ? spanOf(value) : std::nullopt;
}

static MaybeSpan spanOfCounter(BlockArgument counter) {
  auto between = [](MaybeSpan lower, MaybeSpan upper) -> MaybeSpan {
    if (!lower || !upper)
      return {};
    return Span{lower->low, std::max(lower->low, upper->high - 1)};
  };
  Operation *owner = counter.getOwner()->getParentOp();
  unsigned at = counter.getArgNumber();
  if (auto loop = dyn_cast<affine::AffineForOp>(owner); loop && at == 0)
    return between(
        spanOf(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
        spanOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()));
  if (auto loop = dyn_cast<affine::AffineParallelOp>(owner))
    return between(
        spanOf(loop.getLowerBoundMap(at), loop.getLowerBoundsOperands()),
        spanOf(loop.getUpperBoundMap(at), loop.getUpperBoundsOperands()));
  auto loop = dyn_cast<LoopLikeOpInterface>(owner);
  if (!loop)
    return {};
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds();
  if (!lower || !upper || at >= lower->size())
    return {};
  return between(spanOfMixed((*lower)[at]), spanOfMixed((*upper)[at]));
}

std::optional<Span> isomer::spanOf(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return spanOfCounter(argument);
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return ifSmall(*number, *number);
  if (auto rest = value.getDefiningOp<arith::RemUIOp>())
    return spanOfBinary(AffineExprKind::Mod, {}, spanOf(rest.getRhs()));
  if (auto sum = value.getDefiningOp<arith::AddIOp>())
    return spanOfBinary(AffineExprKind::Add, spanOf(sum.getLhs()),
                        spanOf(sum.getRhs()));
  return {};
}

Values isomer::inductionVariables(Draft &d) {
  Values values = d.visible([](Type type) { return type.isIndex(); });
  llvm::erase_if(values, [](Value value) {
    return !isa<BlockArgument>(value) || !spanOf(value);
  });
  std::ranges::reverse(values);
  return values;
}

Value isomer::atEntry(Draft &d, function_ref<Value()> make) {
  OpBuilder::InsertionGuard guard(d);
  d.setInsertionPointToStart(&d.function.front());
  return make();
}

Value isomer::constantAtEntry(Draft &d, Type type, int64_t number) {
  for (Value value : d.visible([&](Type other) { return other == type; }))
    if (value.getParentBlock() == &d.function.front() &&
        getConstantIntValue(value) == number)
      return value;
  return atEntry(d, [&] { return d.constant(type, number); });
}

Value isomer::anyBetween(Draft &d, Type type, Span span) {
  return atEntry(d, [&]() -> Value {
    Value rest = arith::RemUIOp::create(d, d.argument(type),
                                        d.constant(type, span.size()));
    if (span.low == 0)
      return rest;
    return arith::AddIOp::create(d, rest, d.constant(type, span.low));
  });
}

int64_t isomer::anyFactorOf(Draft &d, int64_t number) {
  return d.random.anyOf(
      llvm::filter_to_vector(llvm::seq_inclusive<int64_t>(1, number),
                             [&](int64_t n) { return number % n == 0; }));
}
