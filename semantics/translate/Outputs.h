// What a caller or a callee sees of a program, in the types that it is declared
// with. The core has only the bits of some of them.

#ifndef ISOMER_SEMANTICS_TRANSLATE_OUTPUTS_H
#define ISOMER_SEMANTICS_TRANSLATE_OUTPUTS_H

#include "semantics/translate/Inputs.h"

#include "mlir/IR/TypeRange.h"

namespace isomer {

/// A type for each of `program.outputs()`, or null if it has none but the
/// core's.
SmallVector<mlir::Type> typesOfOutputs(const Program &program,
                                       const Inputs &inputs,
                                       mlir::TypeRange results);

/// Makes each complex number its two floats, and the NaNs of a small float one,
/// so that all floats are compared alike.
void makeComparable(Builder &b, Program &before, Program &after,
                    const Inputs &inputs, mlir::TypeRange results);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_OUTPUTS_H
