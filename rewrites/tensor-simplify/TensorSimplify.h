// Simplifies transposes, products and elementwise ops of TOSA and ONNX, by
// rules in DRR on the predicate library. TensorSimplify.td has the rules.

#ifndef ISOMER_REWRITES_TENSOR_SIMPLIFY_TENSORSIMPLIFY_H
#define ISOMER_REWRITES_TENSOR_SIMPLIFY_TENSORSIMPLIFY_H

#include "rewrites/Rewrite.h"

namespace isomer {

extern const Rewrite tensorSimplify;

} // namespace isomer

#endif // ISOMER_REWRITES_TENSOR_SIMPLIFY_TENSORSIMPLIFY_H
