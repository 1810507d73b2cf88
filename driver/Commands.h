// From a command line, or a stored one, to results.

#ifndef ISOMER_DRIVER_COMMANDS_H
#define ISOMER_DRIVER_COMMANDS_H

#include "driver/Recipe.h"
#include "driver/Result.h"

namespace isomer {

/// `paths` are BEFORE and AFTER, or else the files to transform.
void checkPaths(ArrayRef<std::string> paths, const Setup &setup, Report report);

/// Checks the findings at `path` again, as they were checked, but with the
/// libraries and the emulator of `own`. One that cannot be read is `invalid`.
void replayFindings(StringRef path, const Recipe &own, Report report);

} // namespace isomer

#endif // ISOMER_DRIVER_COMMANDS_H
