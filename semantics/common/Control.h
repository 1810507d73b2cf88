// Conditionals and loops, as several dialects share them.

#ifndef ISOMER_SEMANTICS_COMMON_CONTROL_H
#define ISOMER_SEMANTICS_COMMON_CONTROL_H

#include "semantics/translate/Translator.h"

namespace isomer {

/// What `ifTrue` gives where `condition` holds, and elsewhere what `ifFalse`
/// gives. A poison condition is undefined.
Arrays branch(Translator &b, Scalar condition, function_ref<Arrays()> ifTrue,
              function_ref<Arrays()> ifFalse);
Arrays branch(Translator &b, Scalar condition, mlir::Region &ifTrue,
              mlir::Region &ifFalse, ArrayRef<Array> arguments = {});

/// The sizes `start`, `start + step` and so on, `count` of them.
struct LoopRange {
  /// Those below `end`. The step must be positive.
  static LoopRange of(Translator &b, Scalar start, Scalar end, Scalar step);

  Scalar start, step, count;
};

/// Runs `body` at each position in the ranges, the last of them fastest.
Arrays iterate(Translator &b, ArrayRef<LoopRange> ranges, ArrayRef<Array> inits,
               Loop::Order order,
               function_ref<Arrays(Index, ArrayRef<Array> state)> body);

/// The range of a loop that goes on while `condition`, if that compares
/// `counter` with a fixed end, and `next` is `current` plus a constant. `start`
/// is the counter's first value.
std::optional<LoopRange> countedRange(Translator &b, mlir::Value condition,
                                      mlir::Value counter, mlir::Value current,
                                      mlir::Value next, Array start,
                                      function_ref<bool(mlir::Value)> isFixed);
/// Runs a loop with that range, whose state has the counter at `slot`.
Arrays iterateCounted(Translator &b, const LoopRange &range, unsigned slot,
                      Arrays state, function_ref<Arrays(ArrayRef<Array>)> body);

/// `test` gives a condition, and after it the values for `body` or, if it is
/// false, the results. `body` gives the next state.
Arrays loopWhile(Translator &b, Arrays state,
                 function_ref<Arrays(ArrayRef<Array>)> test,
                 function_ref<Arrays(ArrayRef<Array>)> body);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_CONTROL_H
