// Three of onnx-mlir's combining rules: MatMul and Add become Gemm, Identity
// goes, and constant pads become an attribute. OnnxCombine.td has the rules.

#ifndef ISOMER_REWRITES_ONNX_COMBINE_ONNXCOMBINE_H
#define ISOMER_REWRITES_ONNX_COMBINE_ONNXCOMBINE_H

#include "rewrites/Rewrite.h"

namespace isomer {

extern const Rewrite onnxCombine;

} // namespace isomer

#endif // ISOMER_REWRITES_ONNX_COMBINE_ONNXCOMBINE_H
