#include "oracles/strategy/Vscales.h"
#include "oracles/strategy/BoundedSearch.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

Decision isomer::acrossVscales(llvm::function_ref<Decision(int64_t)> decideAt,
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

Decision isomer::decideForAllVscales(Instantiate instantiate,
                                     const StrategyOptions &options) {
  bool hasWitness = options.hasWitness, isScalable = false;
  std::optional<Decision> unwitnessed;
  auto noting = [&](const TranslationConfig &config) {
    std::shared_ptr<Instance> instance = instantiate(config);
    isScalable |= instance->isScalable;
    return instance;
  };
  auto decideAt = [&](int64_t vscale) {
    BoundedSearch search(
        noting,
        vscale > 1 ? options.within("vscale " + llvm::Twine(vscale)) : options,
        vscale, hasWitness);
    Decision decision = search.run();
    if (!unwitnessed && decision.verdict == Verdict::Proved)
      unwitnessed = search.unwitnessed;
    return decision;
  };
  Decision all = acrossVscales(decideAt, isScalable);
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
