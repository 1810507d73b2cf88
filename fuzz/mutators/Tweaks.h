// Small changes to one op, which keep the function's signature.

#ifndef ISOMER_FUZZ_MUTATORS_TWEAKS_H
#define ISOMER_FUZZ_MUTATORS_TWEAKS_H

#include "fuzz/generators/Draft.h"

namespace isomer {

/// Null if the function has none but terminators.
mlir::Operation *anyOp(Draft &d);

/// Changes a constant, an attribute, an operand or the kind of any op. It may
/// change nothing, or leave IR that does not verify.
void tweak(Draft &d);

/// Registers `isomer-tweak`, a pass that is wrong on purpose. It gives the
/// oracles pairs that barely differ.
void registerTweakPass();

} // namespace isomer

#endif // ISOMER_FUZZ_MUTATORS_TWEAKS_H
