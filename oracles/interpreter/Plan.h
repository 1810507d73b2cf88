// Computes one array. Its body becomes a list of lane ops, each of which runs
// over a block of positions along one dimension, the lanes.

#ifndef ISOMER_ORACLES_INTERPRETER_PLAN_H
#define ISOMER_ORACLES_INTERPRETER_PLAN_H

#include "oracles/interpreter/Interpreter.h"
#include "semantics/core/Fold.h"

namespace isomer {

/// The array of `body` at each position in `shape`.
Tensor computeTabulate(Interpreter &interpreter, ArrayRef<int64_t> shape,
                       Term body);

Tensor computeFold(Interpreter &interpreter, const Fold &fold);

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_PLAN_H
