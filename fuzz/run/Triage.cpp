#include "fuzz/run/Triage.h"
#include "driver/ResultMessage.h"
#include "driver/check/Check.h"
#include "fuzz/engine/InProcessChecker.h"

#include <set>

using namespace isomer;
namespace json = llvm::json;

static Setup seeded(const FuzzTarget &target, uint64_t seed) {
  Setup setup{target.setup.pipeline, nullptr, target.setup.options};
  setup.options.seed = seed;
  return setup;
}

/// Many passes run the same folders and patterns.
static bool isSameFault(const Result &a, const Result &b) {
  return a.verdict == b.verdict && a.blame && b.blame &&
         !(a.blame->pattern.empty() && a.blame->op.empty() &&
           a.blame->frames.empty()) &&
         a.blame->pattern == b.blame->pattern && a.blame->op == b.blame->op &&
         (!a.blame->pattern.empty() || a.blame->frames == b.blame->frames);
}

static bool shows(const FuzzTarget &target, const Result &finding,
                  uint64_t seed) {
  Options options = seeded(target, seed).options;
  if (finding.oracle != "smt")
    options.effort = QuickCheck{runsForCandidate};
  options.timeoutSeconds = std::min(options.timeoutSeconds, 2.0);
  bool isShown = false;
  verifyChunks(
      chunkOf(finding.beforeText), target.setup.pipeline, options,
      [&](const Result &own) { isShown |= isSameFault(own, finding); });
  return isShown;
}

static std::vector<std::string> essentialOps(const Result &result,
                                             const Options &options) {
  Source source(chunkOf(result.beforeText), options);
  std::set<std::string> names;
  if (source.module())
    source.module().walk([&](mlir::Operation *op) {
      if (!op->hasTrait<mlir::OpTrait::ConstantLike>())
        names.insert(op->getName().getStringRef().str());
    });
  return {names.begin(), names.end()};
}

std::optional<Triage> Triage::run(const std::string &program,
                                  const Campaign &campaign, size_t target,
                                  Deadline deadline) {
  uint64_t seed = seedOf(program);
  auto reduce = [&](const std::string &text, const FuzzTarget &under) {
    return llvm::expectedToOptional(
        reduceFresh(text, seeded(under, seed), under.recipe, deadline));
  };
  std::optional<Reduction> best = reduce(program, campaign[target]);
  if (!best)
    return std::nullopt;
  // One bug is one finding, so it goes to the first pipeline that has it.
  for (size_t first = 0; first < target; ++first) {
    const FuzzTarget &other = campaign[first];
    if (other.setup.platform || !other.overlaps(campaign[target]) ||
        !shows(other, best->result, seed))
      continue;
    if (std::optional<Reduction> own = reduce(best->result.beforeText, other)) {
      best = own;
      target = first;
    }
  }
  best->result.id = identify(best->result, best->recipe,
                             seeded(campaign[target], seed).options);
  return Triage{best->result, target, best->recipe.passes,
                essentialOps(best->result, campaign[target].setup.options)};
}

json::Value isomer::toJSON(const Triage &triage) {
  return json::Object{{"result", ResultMessage{triage.result}},
                      {"target", triage.target},
                      {"passes", triage.passes},
                      {"ops", triage.ops}};
}

bool isomer::fromJSON(const json::Value &value, Triage &triage,
                      json::Path path) {
  json::ObjectMapper object(value, path);
  ResultMessage message;
  if (!object || !object.map("result", message))
    return false;
  triage.result = std::move(message.result);
  return object.map("target", triage.target) &&
         object.map("passes", triage.passes) && object.map("ops", triage.ops);
}
