// From a command line, or a stored one, to results.

#ifndef ISOMER_DRIVER_COMMANDS_H
#define ISOMER_DRIVER_COMMANDS_H

#include "driver/Recipe.h"
#include "driver/Result.h"

namespace isomer {

/// `paths` are BEFORE and AFTER, or else the files to transform.
void checkPaths(ArrayRef<std::string> paths, const Recipe &recipe,
                const Setup &setup, Report report);

/// Receives a result, with how it came about.
using RecipeReport =
    llvm::function_ref<void(const Result &, const Recipe &, const Options &)>;

/// Checks the findings at `path` again, as they were checked, but with the
/// programs and libraries of `own`. One that cannot be read is `invalid`.
void replayFindings(StringRef path, const Recipe &own, bool keepsPrograms,
                    RecipeReport report);

} // namespace isomer

#endif // ISOMER_DRIVER_COMMANDS_H
