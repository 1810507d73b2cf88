// Replaces a TOSA elementwise op by one linalg.elementwise, where that op has a
// kind that computes the same.

#ifndef ISOMER_REWRITES_TOSA_ELEMENTWISE_TOSAELEMENTWISE_H
#define ISOMER_REWRITES_TOSA_ELEMENTWISE_TOSAELEMENTWISE_H

#include "rewrites/Rewrite.h"

namespace isomer {

extern const Rewrite tosaElementwise;

} // namespace isomer

#endif // ISOMER_REWRITES_TOSA_ELEMENTWISE_TOSAELEMENTWISE_H
