// A list of findings: on each line an id, and then any note.

#ifndef ISOMER_DRIVER_FINDINGS_KNOWNFINDINGS_H
#define ISOMER_DRIVER_FINDINGS_KNOWNFINDINGS_H

#include "llvm/Support/Error.h"

#include <map>

namespace isomer {

struct KnownFindings {
  static llvm::Expected<KnownFindings> read(llvm::StringRef path);
  /// Replaces the file at once.
  llvm::Error write(llvm::StringRef path) const;

  /// The note on each id.
  std::map<std::string, std::string> notes;
};

} // namespace isomer

#endif // ISOMER_DRIVER_FINDINGS_KNOWNFINDINGS_H
