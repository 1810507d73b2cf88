#include "Dsp.h"

#include "mlir/IR/Builders.h"

#include "Dsp-dialect-defs.inc"
#define GET_OP_CLASSES
#include "Dsp-op-defs.inc"

void dsp::DspDialect::initialize() { addOperations<AverageOp, ReverseOp>(); }
