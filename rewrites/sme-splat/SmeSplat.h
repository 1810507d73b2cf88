// Replaces a constant SME tile by arm_sme.zero, or by a loop over its slices.

#ifndef ISOMER_REWRITES_SME_SPLAT_SMESPLAT_H
#define ISOMER_REWRITES_SME_SPLAT_SMESPLAT_H

#include "rewrites/Rewrite.h"

namespace isomer {

extern const Rewrite smeSplat;

} // namespace isomer

#endif // ISOMER_REWRITES_SME_SPLAT_SMESPLAT_H
