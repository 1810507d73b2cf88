// Compares which inputs the stages of two programs depend on.

#ifndef ISOMER_ORACLES_TESTING_DATAFLOW_H
#define ISOMER_ORACLES_TESTING_DATAFLOW_H

#include "semantics/core/Problem.h"

namespace isomer {

/// A stage of BEFORE in whose place AFTER has one that reads another input, or
/// null. An output may barely show that: a softmax all but cancels the bias of
/// its keys.
const Stage *findMisreadStage(const Problem &problem);

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_DATAFLOW_H
