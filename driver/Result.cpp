#include "driver/Result.h"
#include "support/Message.h"

namespace json = llvm::json;

namespace isomer {

void Result::noteClockStruck() {
  interruption = Interruption::ByClock;
  reason += reason.empty() ? "" : "; ";
  reason += "the clock stopped it before its work was spent, so another run "
            "may differ";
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
  json::Object object{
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
  if (!result.explanation.empty())
    object["explanation"] = toUTF8(result.explanation);
  if (const std::optional<Advice> &advice = result.advice) {
    object["pattern"] = toUTF8(advice->pattern);
    object["guard"] = textOrNull(advice->guard);
    object["guard-source"] = textOrNull(advice->source);
    object["gives-up"] = textOrNull(advice->givenUp);
    object["unneeded"] = json::Array(llvm::map_range(advice->unneeded, toUTF8));
  }
  return object;
}

static bool fromJSON(const json::Value &value, Bound &bound, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && mapNullable(object, "of", bound.of) &&
         object.map("min", bound.min) && object.map("max", bound.max);
}

static bool fromJSON(const json::Value &value, Blame &blame, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && mapNullable(object, "pass", blame.pass) &&
         mapNullable(object, "pattern", blame.pattern) &&
         mapNullable(object, "op", blame.op) &&
         mapNullable(object, "frames", blame.frames);
}

static bool fromJSON(const json::Value &value, Picture &picture,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("shape", picture.shape) &&
         object.map("origin", picture.origin) &&
         object.map("rows", picture.rows);
}

static bool fromJSON(const json::Value &value, RunLine &run, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("line", run.line) &&
         mapNullable(object, "passes", run.passes);
}

static bool fromJSON(const json::Value &value, Evidence &evidence,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  auto map = [&](llvm::StringLiteral key, auto &field) {
    return mapNullable(object, key, field);
  };
  if (!object || !map("kind", evidence.kind) ||
      !map("inputs", evidence.inputs) || !map("names", evidence.names) ||
      !map("remarks", evidence.remarks) || !map("before", evidence.before) ||
      !map("after", evidence.after) || !object.map("vscale", evidence.vscale) ||
      !object.map("result", evidence.result) ||
      !object.map("index", evidence.index) ||
      !object.map("picture", evidence.picture))
    return false;
  evidence.names.resize(evidence.inputs.size());
  evidence.remarks.resize(evidence.inputs.size());
  return true;
}

static bool fromJSON(const json::Value &value, Verdict &verdict,
                     json::Path path) {
  const auto *found =
      llvm::find(verdictNames, value.getAsString().value_or(""));
  if (found == verdictNames.end()) {
    path.report("expected a known verdict");
    return false;
  }
  verdict = static_cast<Verdict>(found - verdictNames.begin());
  return true;
}

bool fromJSON(const json::Value &value, Result &result, json::Path path) {
  json::ObjectMapper object(value, path);
  auto map = [&](llvm::StringLiteral key, auto &field) {
    return mapNullable(object, key, field);
  };
  if (object && value.getAsObject()->get("pattern"))
    if (Advice &advice = result.advice.emplace();
        !map("pattern", advice.pattern) || !map("guard", advice.guard) ||
        !map("guard-source", advice.source) ||
        !map("gives-up", advice.givenUp) || !map("unneeded", advice.unneeded))
      return false;
  return object && object.map("verdict", result.verdict) &&
         map("explanation", result.explanation) && map("file", result.file) &&
         map("line", result.line) && map("column", result.column) &&
         map("function", result.function) && map("reason", result.reason) &&
         map("diagnostics", result.diagnostics) &&
         map("output", result.output) && map("hint", result.hint) &&
         map("oracle", result.oracle) && map("fp", result.policy) &&
         map("seconds", result.seconds) && map("work", result.work) &&
         map("runs", result.runs) && map("bounds", result.bounds) &&
         map("footprint", result.footprint) && map("id", result.id) &&
         map("known", result.isKnown) && map("fixed", result.fixed) &&
         map("expected", result.isExpected) &&
         object.map("blame", result.blame) && object.map("run", result.run) &&
         object.map("counterexample", result.counterexample);
}

} // namespace isomer
