// What a pass has changed in a program, line by line.

#ifndef ISOMER_REPORTS_DIGEST_DIFF_H
#define ISOMER_REPORTS_DIGEST_DIFF_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace isomer {

struct DiffLine {
  enum Kind : uint8_t { Same, Deleted, Inserted, Gap };
  Kind kind;
  std::string text;
};

/// A line whose values only have other names is the same, and is shown as in
/// `before`. Far from any change, such lines give way to a Gap.
std::vector<DiffLine> diffOf(llvm::StringRef before, llvm::StringRef after);

} // namespace isomer

#endif // ISOMER_REPORTS_DIGEST_DIFF_H
