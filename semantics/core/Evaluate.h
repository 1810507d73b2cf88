// The value of each scalar op on constants, at any width.

#ifndef ISOMER_SEMANTICS_CORE_EVALUATE_H
#define ISOMER_SEMANTICS_CORE_EVALUATE_H

#include "semantics/core/Term.h"

#include <optional>

namespace isomer {

/// Applies the op of `node` to the values of its operands. Gives nothing for a
/// size that does not fit 64 bits.
std::optional<APInt> evaluate(const Node &node, ArrayRef<APInt> operands);

/// `y` serves the functions of two operands.
double evaluateMath(MathFunction function, double x, double y);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_EVALUATE_H
