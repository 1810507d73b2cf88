#include "semantics/common/Control.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace isomer;
namespace arith = mlir::arith;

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
  Loop loop{range.count, order,
            step->isConstant() ? step->value.getSExtValue() : 1};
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

std::optional<LoopRange>
isomer::countedRange(Translator &b, mlir::Value condition, mlir::Value counter,
                     mlir::Value current, mlir::Value next, Array start,
                     function_ref<bool(mlir::Value)> isFixed) {
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  auto sum = next.getDefiningOp<arith::AddIOp>();
  if (!test || !sum || test.getPredicate() != arith::CmpIPredicate::slt ||
      test.getLhs() != counter || sum.getLhs() != current ||
      !isFixed(test.getRhs()) || !isFixed(sum.getRhs()) ||
      start.type().width > 64 ||
      bitEnumContainsAny(sum.getOverflowFlags(),
                         arith::IntegerOverflowFlags::nuw))
    return std::nullopt;
  Scalar end = b.sizeOf(b.scalar(test.getRhs()));
  Scalar step = b.sizeOf(b.scalar(sum.getRhs()));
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
  state = iterate(b, range, state, Loop::Sequential,
                  [&](Index i, ArrayRef<Array> carried) {
                    Arrays arguments(carried);
                    arguments[slot] = convert(i[0], type);
                    Arrays next = body(arguments);
                    if (!b.failure)
                      next[slot] = carried[slot];
                    return next;
                  });
  if (!b.failure)
    state[slot] = convert(range.start + max(range.count, 0) * range.step, type);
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
