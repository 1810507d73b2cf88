// What crosses a process is one value of a type with `toJSON` and `fromJSON`.

#ifndef ISOMER_SUPPORT_MESSAGE_H
#define ISOMER_SUPPORT_MESSAGE_H

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace isomer {

std::string encodeMessage(const auto &message) {
  return llvm::formatv("{0}", toJSON(message));
}

/// `text` comes from a worker of this very program.
template <typename Message>
Message decodeMessage(llvm::StringRef text) {
  return llvm::cantFail(llvm::json::parse<Message>(text));
}

/// File names and diagnostics need not be UTF-8, but JSON must be.
inline std::string toUTF8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

inline llvm::json::Value textOrNull(llvm::StringRef text) {
  return text.empty() ? llvm::json::Value(nullptr) : toUTF8(text);
}

/// Leaves `field` as it is if the key is missing or null.
template <typename T>
bool mapNullable(llvm::json::ObjectMapper &object, llvm::StringLiteral key,
                 T &field) {
  std::optional<T> value;
  if (!object.map(key, value))
    return false;
  if (value)
    field = std::move(*value);
  return true;
}

} // namespace isomer

#endif // ISOMER_SUPPORT_MESSAGE_H
