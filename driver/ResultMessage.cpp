#include "driver/ResultMessage.h"

namespace json = llvm::json;

namespace isomer {

void ResultMessage::send(const Channel &channel) const {
  channel.send(encodeMessage(*this));
}

json::Value toJSON(const ResultMessage &message) {
  const Result &result = message.result;
  return json::Object{
      {"result", result},
      {"kind", static_cast<int>(message.kind)},
      {"interruption", static_cast<int>(result.interruption)},
      {"repaired", toUTF8(result.advice.value_or(Advice()).repaired)},
      {"before", toUTF8(result.beforeText)},
      {"after", toUTF8(result.afterText)},
      {"beforePass", toUTF8(result.beforePassText)},
      {"afterPass", toUTF8(result.afterPassText)}};
}

bool fromJSON(const json::Value &value, ResultMessage &message,
              json::Path path) {
  json::ObjectMapper object(value, path);
  Result &result = message.result;
  int kind = 0, interruption = 0;
  if (!object || !object.map("result", result) || !object.map("kind", kind) ||
      !object.map("interruption", interruption) ||
      !object.map("before", result.beforeText) ||
      !object.map("after", result.afterText) ||
      !object.map("beforePass", result.beforePassText) ||
      !object.map("afterPass", result.afterPassText) ||
      (result.advice && !object.map("repaired", result.advice->repaired)))
    return false;
  message.kind = static_cast<ResultMessage::Kind>(kind);
  result.interruption = static_cast<Interruption>(interruption);
  return true;
}

} // namespace isomer
