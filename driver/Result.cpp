#include "driver/Result.h"

#include "llvm/Support/FormatVariadic.h"

namespace json = llvm::json;

namespace isomer {

/// File names and messages need not be UTF-8, but JSON must be.
static json::Value textOrNull(const std::string &text) {
  if (text.empty())
    return nullptr;
  return json::isUTF8(text) ? text : json::fixUTF8(text);
}

static json::Value toJSON(const Blame &blame) {
  json::Object object{{"pass", blame.pass},
                      {"pattern", textOrNull(blame.pattern)},
                      {"op", textOrNull(blame.op)}};
  if (!blame.frames.empty())
    object["frames"] = blame.frames;
  return object;
}

static json::Value toJSON(const Picture &picture) {
  return json::Object{{"shape", picture.shape},
                      {"origin", picture.origin},
                      {"rows", picture.rows}};
}

static json::Value toJSON(const RunLine &run) {
  return json::Object{{"line", run.line}, {"passes", textOrNull(run.passes)}};
}

static json::Value toJSON(const Evidence &evidence) {
  return json::Object{
      {"kind", evidence.kind},
      {"inputs", evidence.inputs},
      {"names", evidence.names},
      {"remarks", evidence.remarks},
      {"vscale", evidence.vscale},
      {"result", evidence.result},
      {"index", evidence.index},
      {"before", textOrNull(evidence.before)},
      {"after", textOrNull(evidence.after)},
      {"picture", evidence.picture ? toJSON(*evidence.picture) : nullptr}};
}

json::Value toJSON(const Result &result) {
  auto orNull = [](const auto &part) {
    return part ? toJSON(*part) : json::Value(nullptr);
  };
  json::Array bounds;
  for (const Bound &bound : result.bounds)
    bounds.push_back(json::Object{
        {"of", textOrNull(bound.of)}, {"min", bound.min}, {"max", bound.max}});
  return json::Object{
      {"file", textOrNull(result.file)},
      {"line", result.line},
      {"column", result.column},
      {"function", textOrNull(result.function)},
      {"verdict", nameOf(result.verdict)},
      {"reason", textOrNull(result.reason)},
      {"diagnostics", textOrNull(result.diagnostics)},
      {"output", textOrNull(result.output)},
      {"hint", textOrNull(result.hint)},
      {"oracle", textOrNull(result.oracle)},
      {"fp", result.policy},
      {"seconds", std::round(result.seconds * 1e6) / 1e6},
      {"work", std::round(result.work * 1e6) / 1e6},
      {"bounds", bounds.empty() ? json::Value(nullptr) : std::move(bounds)},
      {"runs", result.runs ? json::Value(result.runs) : nullptr},
      {"footprint", textOrNull(result.footprint)},
      {"id", textOrNull(result.id)},
      {"known", result.id.empty() ? json::Value(nullptr) : result.isKnown},
      {"fixed", textOrNull(result.fixed)},
      {"run", orNull(result.run)},
      {"expected", result.run || result.isExpected ? result.isExpected
                                                   : json::Value(nullptr)},
      {"blame", orNull(result.blame)},
      {"counterexample", orNull(result.counterexample)}};
}

std::string serialize(const Result &result) {
  json::Value value = toJSON(result);
  value.getAsObject()->insert({"beforeText", textOrNull(result.beforeText)});
  value.getAsObject()->insert({"afterText", textOrNull(result.afterText)});
  value.getAsObject()->insert(
      {"beforePassText", textOrNull(result.beforePassText)});
  value.getAsObject()->insert(
      {"afterPassText", textOrNull(result.afterPassText)});
  return llvm::formatv("{0}", value);
}

namespace {
/// Reads the fields of an object. One that is null keeps its default.
struct Fields {
  void operator()(llvm::StringRef key, auto &field) const {
    json::Path::Root root;
    if (const json::Value *value = object.get(key))
      json::fromJSON(*value, field, root);
  }
  const json::Object &object;
};
} // namespace

static Evidence readEvidence(const json::Object &object) {
  Evidence evidence;
  Fields read{object};
  read("kind", evidence.kind);
  read("inputs", evidence.inputs);
  read("names", evidence.names);
  read("remarks", evidence.remarks);
  read("vscale", evidence.vscale);
  read("result", evidence.result);
  read("index", evidence.index);
  read("before", evidence.before);
  read("after", evidence.after);
  evidence.names.resize(evidence.inputs.size());
  evidence.remarks.resize(evidence.inputs.size());
  if (const json::Object *part = object.getObject("picture")) {
    Picture &picture = evidence.picture.emplace();
    Fields{*part}("shape", picture.shape);
    Fields{*part}("origin", picture.origin);
    Fields{*part}("rows", picture.rows);
  }
  return evidence;
}

bool fromJSON(const json::Value &value, Result &result, json::Path path) {
  path.report("expected an object with a known verdict");
  if (!value.getAsObject())
    return false;
  const json::Object &object = *value.getAsObject();
  std::string verdict;
  Fields read{object};
  read("file", result.file);
  read("line", result.line);
  read("column", result.column);
  read("function", result.function);
  read("verdict", verdict);
  read("reason", result.reason);
  read("diagnostics", result.diagnostics);
  read("output", result.output);
  read("hint", result.hint);
  read("oracle", result.oracle);
  read("fp", result.policy);
  read("seconds", result.seconds);
  read("work", result.work);
  read("runs", result.runs);
  read("footprint", result.footprint);
  read("id", result.id);
  read("known", result.isKnown);
  read("fixed", result.fixed);
  read("expected", result.isExpected);
  read("beforeText", result.beforeText);
  read("afterText", result.afterText);
  read("beforePassText", result.beforePassText);
  read("afterPassText", result.afterPassText);
  result.verdict = static_cast<Verdict>(llvm::find(verdictNames, verdict) -
                                        verdictNames.begin());

  if (const json::Array *bounds = object.getArray("bounds"))
    for (const json::Value &part : *bounds) {
      if (!part.getAsObject())
        return false;
      Bound &bound = result.bounds.emplace_back();
      Fields readPart{*part.getAsObject()};
      readPart("of", bound.of);
      readPart("min", bound.min);
      readPart("max", bound.max);
    }
  if (const json::Object *part = object.getObject("blame")) {
    Blame &blame = result.blame.emplace();
    Fields{*part}("pass", blame.pass);
    Fields{*part}("pattern", blame.pattern);
    Fields{*part}("op", blame.op);
    Fields{*part}("frames", blame.frames);
  }
  if (const json::Object *part = object.getObject("run")) {
    Fields{*part}("line", result.run.emplace().line);
    Fields{*part}("passes", result.run->passes);
  }
  if (const json::Object *part = object.getObject("counterexample"))
    result.counterexample = readEvidence(*part);
  return llvm::is_contained(verdictNames, verdict);
}

Result deserialize(llvm::StringRef text) {
  return llvm::cantFail(json::parse<Result>(text));
}

} // namespace isomer
