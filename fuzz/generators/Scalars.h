// Operands of scalar ops, and scalar code for the bodies of other ops.

#ifndef ISOMER_FUZZ_GENERATORS_SCALARS_H
#define ISOMER_FUZZ_GENERATORS_SCALARS_H

#include "fuzz/generators/Draft.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace isomer {

mlir::arith::FastMathFlags anyFastMath(Draft &d);

// The main operand of an op that works on scalars, vectors and tensors alike.
mlir::Value anyIntegers(Draft &d);
/// Not of `index`.
mlir::Value anyPlainIntegers(Draft &d);
mlir::Value anyFloats(Draft &d);

/// That of its elements.
unsigned widthOf(mlir::Type type);
// An argument, or a constant that leaves the op defined.
mlir::Value anyDivisor(Draft &d, mlir::Type type);
mlir::Value anyShift(Draft &d, mlir::Type type);

/// A signless scalar as another type, in a way that is never poison.
mlir::Value convertTo(Draft &d, mlir::Value value, mlir::Type type);
/// One op on two values of one type. It is defined on every input.
mlir::Value combine(Draft &d, mlir::Value lhs, mlir::Value rhs);
/// The same, but it is associative and commutative, apart from rounding.
mlir::Value accumulate(Draft &d, mlir::Value lhs, mlir::Value rhs);
/// A scalar of `type` that depends on each of `inputs`, which are scalars.
mlir::Value compute(Draft &d, mlir::Type type, mlir::ValueRange inputs);
/// An `i1`.
mlir::Value anyCondition(Draft &d);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_SCALARS_H
