#include "driver/StoredJSON.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::createStringError;
namespace json = llvm::json;

llvm::Expected<json::Value> isomer::readStoredJSON(const llvm::Twine &path,
                                                   int64_t format) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  llvm::StringRef text = (*buffer)->getBuffer();
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return createStringError("it is UTF-16; save it as UTF-8");
  text.consume_front("\xEF\xBB\xBF");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value;
  const json::Object *object = value->getAsObject();
  std::optional<int64_t> version =
      object ? object->getInteger("format") : std::nullopt;
  if (version > format)
    return createStringError("its format, " + llvm::Twine(*version) +
                             ", needs a newer isomer");
  if (version != format)
    return createStringError("it has no known format, such as \"format\": " +
                             llvm::Twine(format));
  return value;
}
