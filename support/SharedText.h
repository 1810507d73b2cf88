// Text that is never copied. A model holds its weights as text.

#ifndef ISOMER_SUPPORT_SHAREDTEXT_H
#define ISOMER_SUPPORT_SHAREDTEXT_H

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace isomer {

class SharedText {
public:
  // NOLINTBEGIN(google-explicit-constructor): it stands in for a string.
  SharedText(std::string text)
      : text(std::make_shared<const std::string>(std::move(text))) {}
  SharedText(const char *text = "") : SharedText(std::string(text)) {}
  operator llvm::StringRef() const { return *text; }
  // NOLINTEND(google-explicit-constructor)

  const std::string &str() const { return *text; }
  bool empty() const { return text->empty(); }
  size_t size() const { return text->size(); }

private:
  std::shared_ptr<const std::string> text;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_SHAREDTEXT_H
