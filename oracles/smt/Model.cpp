#include "oracles/smt/Model.h"

#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace isomer {

static json::Value toJSON(const Model::Element &element) {
  return json::Object{{"input", element.input},
                      {"position", element.position},
                      {"width", element.value.getBitWidth()},
                      {"bits", llvm::toString(element.value, 16, false)}};
}

static bool fromJSON(const json::Value &value, Model::Element &element,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  int width = 0;
  std::string bits;
  if (!object || !object.map("input", element.input) ||
      !object.map("position", element.position) ||
      !object.map("width", width) || !object.map("bits", bits) ||
      StringRef(bits).getAsInteger(16, element.value))
    return false;
  element.value = element.value.zextOrTrunc(width);
  return true;
}

json::Value toJSON(const Model &model) {
  json::Array elements;
  for (const Model::Element &element : model.elements)
    elements.push_back(toJSON(element));
  return json::Object{{"extents", model.extents},
                      {"position", model.position},
                      {"elements", std::move(elements)}};
}

bool fromJSON(const json::Value &value, Model &model, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("extents", model.extents) &&
         object.map("position", model.position) &&
         object.map("elements", model.elements);
}

} // namespace isomer
