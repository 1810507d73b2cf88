#include "semantics/common/Control.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace isomer;
namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;

Arrays isomer::branch(Translator &b, Scalar condition,
                      function_ref<Arrays()> ifTrue,
                      function_ref<Arrays()> ifFalse) {
  condition = b.definite(condition, "the condition");
  if (condition.value->isConstant())
    return condition.value->isTrue() ? ifTrue() : ifFalse();
  Arrays first, second, results;
  b.when(condition, [&] { first = ifTrue(); });
  b.when(!condition, [&] { second = ifFalse(); });
  for (auto [x, y] : llvm::zip(first, second))
    results.push_back(b.choose(condition, x, y));
  return results;
}

Arrays isomer::branch(Translator &b, Scalar condition, mlir::Region &ifTrue,
                      mlir::Region &ifFalse, ArrayRef<Array> arguments) {
  return branch(
      b, condition, [&] { return b.run(ifTrue, arguments); },
      [&] { return b.run(ifFalse, arguments); });
}

/// `end - start`, with the subtraction inside a minimum, where it may cancel.
static Scalar distance(Scalar start, Scalar end) {
  if (end.value->op != Op::Min)
    return end - start;
  Scalar first = distance(start, {*end.graph, end.value->operands[0]});
  return min(first, distance(start, {*end.graph, end.value->operands[1]}));
}

LoopRange LoopRange::of(Translator &b, Scalar start, Scalar end, Scalar step) {
  for (Scalar *bound : {&start, &end, &step})
    *bound = b.definite(*bound, "a bound of the loop");
  b.require(step > 0, "the step is not positive");
  step = max(step, 1);
  return {start, step, ceilDiv(distance(start, end), step)};
}

Arrays isomer::iterate(Translator &b, ArrayRef<LoopRange> ranges,
                       ArrayRef<Array> inits, Loop::Order order,
                       function_ref<Arrays(Index, ArrayRef<Array>)> body) {
  if (ranges.empty())
    return body({}, inits);
  const LoopRange &range = ranges.front();
  Term step = range.step.value;
  Loop loop{range.count,
            order,
            step->isConstant() ? step->value.getSExtValue() : 1,
            {range.start, range.step}};
  return b.repeat(loop, inits, [&](Scalar trip, ArrayRef<Array> outer) {
    Scalar i = range.start + trip * range.step;
    return iterate(b, ranges.drop_front(), outer, order,
                   [&](Index rest, ArrayRef<Array> state) {
                     Scalars position{i};
                     llvm::append_range(position, rest);
                     return body(position, state);
                   });
  });
}

static bool isSignedLess(mlir::Operation *op) {
  if (auto lowered = dyn_cast_if_present<LLVM::ICmpOp>(op))
    return lowered.getPredicate() == LLVM::ICmpPredicate::slt;
  auto test = dyn_cast_if_present<arith::CmpIOp>(op);
  return test && test.getPredicate() == arith::CmpIPredicate::slt;
}

/// A signed wrap is ruled out by the bounds.
static bool isWrappingSum(mlir::Operation *op) {
  if (auto lowered = dyn_cast_if_present<LLVM::AddOp>(op))
    return !lowered.hasNoUnsignedWrap();
  auto sum = dyn_cast_if_present<arith::AddIOp>(op);
  return sum && !sum.hasNoUnsignedWrap();
}

std::optional<LoopRange>
isomer::countedRange(Translator &b, mlir::Value condition, mlir::Value counter,
                     mlir::Value current, mlir::Value next, Array start,
                     function_ref<bool(mlir::Value)> isFixed) {
  mlir::Operation *test = condition.getDefiningOp(),
                  *sum = next.getDefiningOp();
  if (!isSignedLess(test) || !isWrappingSum(sum) ||
      test->getOperand(0) != counter || sum->getOperand(0) != current ||
      !isFixed(test->getOperand(1)) || !isFixed(sum->getOperand(1)) ||
      !counter.getType().isIntOrIndex() || start.type().width > 64)
    return std::nullopt;
  Scalar end = b.sizeOf(b.scalar(test->getOperand(1)));
  Scalar step = b.sizeOf(b.scalar(sum->getOperand(1)));
  if (!step.value->isConstant() || !step.poison->isFalse() ||
      step.value->range.low < 1)
    return std::nullopt;
  // The counter must not wrap on its way past the end.
  int64_t size = step.value->value.getSExtValue();
  if (!(end > llvm::maxIntN(start.type().width) - (size - 1))
           .value->isFalse()) {
    b.program.largestStep = std::max(b.program.largestStep, size);
    return std::nullopt;
  }
  return LoopRange::of(b, b.sizeOf(start()), end, step);
}

Arrays isomer::iterateCounted(Translator &b, const LoopRange &range,
                              unsigned slot, Arrays state,
                              function_ref<Arrays(ArrayRef<Array>)> body) {
  Type type = state[slot].type();
  state.erase(state.begin() + slot);
  auto withCounter = [&](ArrayRef<Array> others, Scalar i) {
    Arrays all(others);
    all.insert(all.begin() + slot, convert(i, type));
    return all;
  };
  Arrays last = iterate(b, range, state, Loop::Sequential,
                        [&](Index i, ArrayRef<Array> carried) {
                          Arrays next = body(withCounter(carried, i[0]));
                          if (b.failure)
                            return Arrays(carried);
                          next.erase(next.begin() + slot);
                          return next;
                        });
  state = withCounter(b.failure ? state : last,
                      range.start + max(range.count, 0) * range.step);
  return state;
}

Arrays isomer::loopWhile(Translator &b, Arrays state,
                         function_ref<Arrays(ArrayRef<Array>)> test,
                         function_ref<Arrays(ArrayRef<Array>)> body) {
  Scalar runs = b.boolean(true);
  Arrays results;
  for (int64_t trips = 0;; ++trips) {
    Arrays tested;
    Scalar condition;
    b.when(runs, [&] {
      if (tested = test(state); !b.failure)
        condition = b.definite(tested.front()(), "the condition");
    });
    if (b.failure)
      return {};
    ArrayRef<Array> passed = ArrayRef(tested).drop_front();
    for (auto [result, value] : llvm::zip(results, passed))
      result = b.choose(runs, value, result);
    if (trips == 0)
      results = Arrays(passed);
    runs = runs & condition;
    if (!b.goesOn(runs, trips))
      return results;
    b.when(runs, [&] { state = body(passed); });
    if (b.failure)
      return {};
  }
}
