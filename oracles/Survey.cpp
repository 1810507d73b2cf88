#include "oracles/Survey.h"
#include "oracles/Surveyor.h"
#include "oracles/Termination.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

std::string isomer::describe(ArrayRef<Bound> bounds) {
  SmallVector<std::string> parts;
  for (const Bound &bound : bounds)
    parts.push_back(bound.of == overlapBound
                        ? "memref arguments that do not overlap (an overlap "
                          "was only tested)"
                        : llvm::formatv("{0} from {1} to {2}", bound.of,
                                        bound.min, bound.max)
                              .str());
  return "it holds with " + llvm::join(parts, ", and ");
}

Decision isomer::weaker(Decision a, const Decision &b) {
  if (a.verdict == Verdict::Vacuous || b.verdict == Verdict::Vacuous)
    return a.verdict == Verdict::Vacuous ? b : a;
  for (const Bound &bound : b.bounds)
    addBound(a.bounds, bound);
  a.runs += b.runs;
  a.largestExtent = std::max(a.largestExtent, b.largestExtent);
  if (b.verdict > a.verdict || (b.verdict == a.verdict && b.oracle == "smt")) {
    a.verdict = b.verdict;
    a.reason = b.reason;
    a.oracle = b.oracle;
  }
  return a;
}

Decision isomer::failureOf(const Instance &instance) {
  return {instance.isOutOfFuel ? Verdict::Unknown : Verdict::Unsupported,
          instance.failure.value_or("")};
}

Decision isomer::acrossLengths(llvm::function_ref<Decision(int64_t)> decideAt,
                               const bool &isScalable) {
  std::optional<Decision> all, undecided;
  for (int64_t vscale : allVscales) {
    Decision decision = decideAt(vscale);
    if (decision.verdict == Verdict::Different ||
        decision.verdict == Verdict::Unsupported)
      return decision;
    if (decision.verdict == Verdict::Unknown && isScalable)
      decision.reason += llvm::formatv(", at vscale {0}", vscale);
    if (decision.verdict != Verdict::Unknown)
      all = all ? weaker(*all, decision) : decision;
    else if (!undecided)
      undecided = decision;
    if (!isScalable)
      break;
  }
  return undecided ? *undecided : all.value_or(Decision());
}

Decision isomer::survey(Instantiate instantiate, const LadderOptions &options) {
  bool hasWitness = options.hasWitness, isScalable = false;
  std::optional<Decision> unwitnessed;
  auto noting = [&](const Setting &setting) {
    std::shared_ptr<Instance> instance = instantiate(setting);
    isScalable |= instance->isScalable;
    return instance;
  };
  auto decideAt = [&](int64_t vscale) {
    Surveyor surveyor(noting, options, vscale, hasWitness);
    Decision decision = surveyor.run();
    if (!unwitnessed && decision.verdict == Verdict::Proved)
      unwitnessed = surveyor.unwitnessed;
    return decision;
  };
  Decision all = acrossLengths(decideAt, isScalable);
  if (all.verdict > Verdict::Tested)
    return all;
  if (unwitnessed && !hasWitness)
    return *unwitnessed;
  if (all.verdict == Verdict::Bounded)
    all.reason = describe(all.bounds);
  else
    all.bounds.clear();
  return all;
}
