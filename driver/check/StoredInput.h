// Reads the inputs of a stored counterexample back.

#ifndef ISOMER_DRIVER_CHECK_STOREDINPUT_H
#define ISOMER_DRIVER_CHECK_STOREDINPUT_H

#include "driver/Result.h"
#include "semantics/translate/FunctionPair.h"

namespace isomer {

/// The inputs that `evidence` names, and zeros for the rest.
Valuation valuationOf(const Evidence &evidence, FunctionPair &pair,
                      mlir::MLIRContext *context);

/// The setting of `sides` with each count as it is in that valuation, so that
/// no loop is cut short.
TranslationConfig concretizedTo(const Valuation &valuation, FunctionPair &pair);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_STOREDINPUT_H
