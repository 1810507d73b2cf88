#include "driver/findings/StoredJSON.h"
#include "support/Input.h"

using llvm::createStringError;
namespace json = llvm::json;

llvm::Expected<json::Value> isomer::readStoredJSON(const llvm::Twine &path,
                                                   int64_t format) {
  llvm::Expected<std::string> text = readInput(path);
  if (!text)
    return text.takeError();
  if (nestsTooDeeply(*text))
    return createStringError(describeNestingLimit());
  llvm::Expected<json::Value> value = json::parse(*text);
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
