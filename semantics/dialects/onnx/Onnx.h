// What the rules of ONNX ops have in common. Whatever the specification calls
// invalid is undefined; docs/semantics.md has the points that it leaves open.

#ifndef ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H
#define ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H

#include "dialects/onnx/Onnx.h"
#include "semantics/Rules.h"

namespace isomer::onnx {

/// Whether an optional operand is there.
inline bool isGiven(mlir::Value operand) {
  return !isa<mlir::NoneType>(operand.getType());
}

/// The result of an op that is always undefined, which an unranked type can
/// hide from the verifier.
Array invalid(Translator &b, mlir::Operation *op, StringRef reason);

/// A float attribute as an element. An integer wraps.
Scalar elementOf(Builder &b, const APFloat &attribute, Type type);

void addDataMovementRules(Rules &rules);

} // namespace isomer::onnx

#endif // ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H
