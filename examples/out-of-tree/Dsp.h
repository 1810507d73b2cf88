// A small dialect, and the pass that lowers it.

#ifndef DSP_DSP_H
#define DSP_DSP_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "Dsp-dialect-decls.inc"
#define GET_OP_CLASSES
#include "Dsp-op-decls.inc"

namespace dsp {
void registerLoweringPass();
} // namespace dsp

#endif // DSP_DSP_H
