// A known bug in a function must not hide a new one.

#ifndef ISOMER_DRIVER_FINDINGS_LOOKPAST_H
#define ISOMER_DRIVER_FINDINGS_LOOKPAST_H

#include "driver/Recipe.h"
#include "driver/Result.h"

namespace isomer {

/// Checks the function of `finding` again in ways that avoid its fault, and
/// gives each finding there to `goesOn`, which says whether to look past that
/// too.
void lookPast(const Result &finding, const Recipe &recipe, Options options,
              llvm::function_ref<bool(Result &, const Recipe &)> goesOn);

} // namespace isomer

#endif // ISOMER_DRIVER_FINDINGS_LOOKPAST_H
