// The rules that arith and llvm share, whose ops have the same flags.

#ifndef ISOMER_SEMANTICS_COMMON_FLAGGEDOPS_H
#define ISOMER_SEMANTICS_COMMON_FLAGGEDOPS_H

#include "semantics/common/Arithmetic.h"

namespace isomer {

/// Poison where one of the op's flags is set and `wraps(isSigned)`.
Scalar unlessItWraps(auto op, Scalar result, function_ref<Scalar(bool)> wraps) {
  if (op.hasNoSignedWrap())
    result = result.poisonIf(wraps(true));
  if (op.hasNoUnsignedWrap())
    result = result.poisonIf(wraps(false));
  return result;
}

template <typename OpT, Op CoreOp>
Scalar wrapping(Translator &, OpT op, Scalar x, Scalar y) {
  return unlessItWraps(op, apply(CoreOp, {x, y}), [&](bool isSigned) {
    return overflows(CoreOp, x, y, isSigned);
  });
}

template <typename OpT>
Scalar shiftLeft(Translator &, OpT op, Scalar x, Scalar y) {
  Scalar result = shift(Op::ShiftLeft, x, y);
  return unlessItWraps(op, result, [&](bool isSigned) {
    return (isSigned ? result >> y : shiftRightUnsigned(result, y)) != x;
  });
}

template <typename OpT>
Scalar truncateInteger(Translator &b, OpT op, Scalar x) {
  Scalar result = castSigned(b, op, x);
  return unlessItWraps(op, result, [&](bool isSigned) {
    return convert(result, x.type(), isSigned) != x;
  });
}

template <typename OpT, Op CoreOp>
Scalar exactShift(Translator &, OpT op, Scalar x, Scalar y) {
  Scalar result = shift(CoreOp, x, y);
  return op.getIsExact() ? result.poisonIf((result << y) != x) : result;
}

template <typename OpT, Scalar (*Divide)(Builder &, Scalar, Scalar)>
Scalar exactDivision(Translator &b, OpT op, Scalar x, Scalar y) {
  Scalar result = Divide(b, x, y);
  return op.getIsExact() ? result.poisonIf(result * y != x) : result;
}

template <Op CoreOp>
Scalar numberOp(Translator &b, mlir::Operation *op, Scalar x, Scalar y) {
  return withFastMath(b, op, {x, y}, [](ArrayRef<Scalar> v) {
    return numberOf(CoreOp, v[0], v[1]);
  });
}

template <bool IsSigned>
Scalar floatToInteger(Translator &b, mlir::Operation *op, Scalar x) {
  Type type = b.typeOf(op->getResult(0));
  return convert(x, type, IsSigned).poisonIf(!fitsInteger(x, type, IsSigned));
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_FLAGGEDOPS_H
