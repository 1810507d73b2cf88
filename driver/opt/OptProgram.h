// What the user's opt program says of itself.

#ifndef ISOMER_DRIVER_OPT_OPTPROGRAM_H
#define ISOMER_DRIVER_OPT_OPTPROGRAM_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace isomer {

struct OptProgram {
  /// The error says why it does not start.
  static llvm::Expected<OptProgram> ask(const std::string &path);

  /// `flag` may have its dashes and a value.
  bool takes(llvm::StringRef flag) const {
    return !refused.contains(flag.ltrim('-').split('=').first);
  }

  /// One that names no release is taken for another, which costs only time.
  bool isOfOtherRelease() const;

  /// That of LLVM, such as "21.1.8", or empty.
  std::string release;
  std::vector<std::string> dialects;
  /// The flags that it lists, by name.
  llvm::StringSet<> passes, settings;
  /// Among those that isomer can do without.
  llvm::StringSet<> refused;
  /// It cannot start under a limit on its addresses, as with AddressSanitizer.
  bool reservesAddresses = false;
};

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_OPTPROGRAM_H
