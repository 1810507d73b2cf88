// Scalar arithmetic that several dialects share.

#ifndef ISOMER_SEMANTICS_COMMON_ARITHMETIC_H
#define ISOMER_SEMANTICS_COMMON_ARITHMETIC_H

#include "semantics/common/ComplexParts.h"
#include "semantics/translate/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace isomer {

// Division. A divisor of zero is undefined, as is a quotient that overflows.
Scalar divideSigned(Builder &b, Scalar x, Scalar y);
Scalar divideUnsigned(Builder &b, Scalar x, Scalar y);
Scalar ceilDivideSigned(Builder &b, Scalar x, Scalar y);
Scalar ceilDivideUnsigned(Builder &b, Scalar x, Scalar y);
Scalar floorDivideSigned(Builder &b, Scalar x, Scalar y);
Scalar remainderSigned(Builder &b, Scalar x, Scalar y);
Scalar remainderUnsigned(Builder &b, Scalar x, Scalar y);

/// The integer `x` to the power of the unsigned `n`.
Scalar wrappingPower(Scalar x, Scalar n);

/// A shift, which is poison unless `amount` is below the width.
Scalar shift(Op op, Scalar x, Scalar amount);

Scalar compare(mlir::arith::CmpIPredicate predicate, Scalar x, Scalar y);
Scalar compare(mlir::arith::CmpFPredicate predicate, Scalar x, Scalar y);

/// The result of a transcendental, which may be off by so many units, in f64.
Scalar withinUlps(Builder &b, Scalar result, Scalar ulps);

/// maxnumf or minnumf. Between -0 and +0 they may return either.
Scalar numberOf(Op op, Scalar x, Scalar y);

/// What an atomic update or a parallel reduction makes of `x` and `y`.
Scalar combine(Builder &b, mlir::arith::AtomicRMWKind kind, Scalar x, Scalar y);
/// The value from which a reduction of that kind starts.
Scalar identityOf(Builder &b, mlir::arith::AtomicRMWKind kind, Type type);

/// The rule of a cast to the op's result type.
Scalar castSigned(Translator &b, mlir::Operation *op, Scalar x);
Scalar castUnsigned(Translator &b, mlir::Operation *op, Scalar x);

/// The rule of an op that is one of the functions above.
template <Scalar (*Divide)(Builder &, Scalar, Scalar)>
Scalar division(Translator &b, mlir::Operation *, Scalar x, Scalar y) {
  return Divide(b, x, y);
}

/// The parts of a complex scalar.
Complex complexOperand(Translator &b, mlir::Value value);

/// Whether the op has the flag `afn`.
bool allowsApproximation(mlir::Operation *op);

/// What the policy adds to the freedom of each float `+ - * /`.
unsigned relaxation(const Builder &b);

/// `compute(operands)` with the poison and the freedom of `op`'s fast-math
/// flags.
Scalar withFastMath(Builder &b, mlir::Operation *op, ArrayRef<Scalar> operands,
                    function_ref<Scalar(ArrayRef<Scalar>)> compute);

/// The rule of a float op that is the core's `CoreOp`.
template <Op CoreOp, typename... Operands>
Scalar floatOp(Translator &b, mlir::Operation *op, Operands... x) {
  return withFastMath(b, op, {x...}, [](ArrayRef<Scalar> operands) {
    return apply(CoreOp, operands);
  });
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_ARITHMETIC_H
