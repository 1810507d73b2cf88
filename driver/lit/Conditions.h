// A lit test's REQUIRES, UNSUPPORTED and XFAIL lines.

#ifndef ISOMER_DRIVER_LIT_CONDITIONS_H
#define ISOMER_DRIVER_LIT_CONDITIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace isomer {

/// The line by which lit would not run the test, or expect it to fail, if there
/// is one. The machine has `features`, and those that lit itself gives it.
std::optional<std::string> findExemption(llvm::StringRef text,
                                         llvm::ArrayRef<std::string> features);

} // namespace isomer

#endif // ISOMER_DRIVER_LIT_CONDITIONS_H
