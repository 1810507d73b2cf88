// `isomer run`.

#ifndef ISOMER_DRIVER_RUN_H
#define ISOMER_DRIVER_RUN_H

#include "driver/Options.h"
#include "driver/Result.h"
#include "driver/pipeline/Pipeline.h"

#include <variant>

namespace isomer {

/// Interprets a function on `arguments`, which are MLIR attributes. With
/// `fillsAtRandom`, seeded values stand in for the inputs that are left.
/// Returns the results as text, or why there are none.
std::variant<std::string, Result>
runFile(StringRef path, ArrayRef<std::string> arguments, bool fillsAtRandom,
        const Options &options, const Pipeline &reader = {});

} // namespace isomer

#endif // ISOMER_DRIVER_RUN_H
