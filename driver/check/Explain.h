// Puts a counterexample into words.

#ifndef ISOMER_DRIVER_CHECK_EXPLAIN_H
#define ISOMER_DRIVER_CHECK_EXPLAIN_H

#include "driver/Result.h"
#include "oracles/testing/Shrink.h"
#include "semantics/translate/FunctionPair.h"

namespace isomer {

/// Sets the reason and the counterexample of `result`.
void explain(Result &result, const Counterexample &counterexample,
             const FunctionPair &pair, ArrayRef<mlir::Type> resultTypes);

/// Whether two floats differ in their last few bits only.
bool isRounding(const Difference &difference, const Program &before);

/// Words such as "a NaN" for the inputs that are not finite, or nothing.
std::string findSpecialInput(const Valuation &valuation);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_EXPLAIN_H
