#include "patterns/proof/Sampler.h"
#include "driver/check/FunctionCheck.h"
#include "fuzz/reducer/Reducer.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr unsigned quickRuns = 16;
static constexpr double testSeconds = 0.1, decideSeconds = 0.4;
/// What it usually takes to build an instance and to try the pattern.
static constexpr double buildSeconds = 6e-5, optSeconds = 0.03;
/// Attempts without a new trial, after which it stops looking.
static constexpr unsigned patience = 1500, patienceForFirst = 30000;

Result Checker::check(ModuleOp before, ModuleOp after, const Options &own,
                      double seconds) {
  source.replace(chunkOf(""), before.clone());
  return FunctionCheck(source, functionsOf(source.module())[0], own,
                       /*isTransformed=*/true)
      .run(after, deadline.after(seconds));
}

Result Checker::test(ModuleOp before, ModuleOp after) {
  Options own = options;
  own.effort = QuickCheck{quickRuns};
  own.inspection = {};
  return check(before, after, own, testSeconds);
}

Result Checker::decide(ModuleOp before, ModuleOp after, double seconds) {
  if (options.inspection.traces)
    llvm::errs() << "BEFORE:\n"
                 << printWhole(before) << "AFTER:\n"
                 << printWhole(after);
  return check(before, after, options, seconds);
}

Outcome Sampler::judge(const Instance &instance, ModuleOp after, bool isFull) {
  ModuleOp before = *instance.module;
  if (after) {
    Verdict verdict = (isFull ? checker->decide(before, after, decideSeconds)
                              : checker->test(before, after))
                          .verdict;
    if (verdict == Verdict::Different)
      return Outcome::Different;
    if (verdict <= Verdict::Unchanged)
      return Outcome::Right;
    if (verdict != Verdict::Unsupported || instance.isExotic)
      return Outcome::Meaningless;
  }
  Verdict own = checker->test(before, before).verdict;
  if (after)
    return own == Verdict::Tested ? Outcome::Unreadable : Outcome::Meaningless;
  // An op without a verifier is known to be valid only by its semantics.
  bool isVerified = llvm::all_of(
      instance.ops, [](Operation *op) { return op->isRegistered(); });
  return own == Verdict::Tested ||
                 (isVerified &&
                  (own == Verdict::Unsupported || instance.isMisdeclared))
             ? Outcome::Broken
             : Outcome::Meaningless;
}

Trial *Sampler::make(Choices &choices) {
  choices.made.clear();
  if (checker)
    checker->deadline.chargeSeconds(buildSeconds);
  std::optional<Instance> instance = space.build(choices);
  if (!instance)
    return nullptr;
  ++numBuilt;
  if (admits && !admits(*instance))
    return nullptr;
  auto [entry, isNew] = seen.try_emplace(hashOf(*instance->module));
  if (!isNew)
    return entry->second;
  if (checker && checker->options.allowsDialectsOfOpt)
    checker->deadline.chargeSeconds(optSeconds);
  std::optional<Rewritten> rewritten = subject.rewrite(*instance);
  if (!rewritten)
    return nullptr;
  Outcome outcome =
      checker ? judge(*instance, rewritten->after, isThorough) : Outcome::Right;
  trials.push_back({std::move(*instance), outcome, isThorough});
  return entry->second = &trials.back();
}

void Sampler::judgeAgain(Trial &trial) {
  if (std::optional<Rewritten> rewritten = subject.rewrite(trial.instance))
    trial.outcome = judge(trial.instance, rewritten->after, trial.isDecided);
}

void Sampler::decide(Trial &trial) {
  if (trial.isWrong() || std::exchange(trial.isDecided, true))
    return;
  judgeAgain(trial);
}

Choices Sampler::vary(const Choices &choices) {
  Choices other{.seed = random.bits(), .numbers = choices.numbers};
  for (const Choices::Made &made : choices.made)
    other.fixed[made.key] = made.value;
  if (random.oneIn(4))
    other.numbers.clear();
  // Or all trials would take after the first.
  unsigned percent = random.anyOf({0, 0, 15, 40});
  for (const Choices::Made &made : choices.made)
    if (random.percent(percent))
      other.fixed.erase(made.key);
  for (int64_t n = random.between(1, 3); n > 0 && !choices.made.empty(); --n) {
    Choices::Made made = random.anyOf(choices.made);
    if (random.oneIn(2))
      other.fixed.erase(made.key);
    else
      other.fixed[made.key] = random.below(made.count);
  }
  return other;
}

void Sampler::explore(unsigned count, const Test &isCentre,
                      const Test &isEnough) {
  SmallVector<const Trial *> centres;
  auto note = [&](const Trial &trial) {
    if (trial.outcome != Outcome::Meaningless && (!isCentre || isCentre(trial)))
      centres.push_back(&trial);
  };
  llvm::for_each(trials, note);
  for (unsigned idle = 0;
       count > 0 &&
       idle < (centres.empty() && !isCentre ? patienceForFirst : patience) &&
       !(checker && checker->deadline.hasPassed());
       ++idle) {
    size_t numKnown = trials.size();
    Trial *trial = add(centres.empty() || random.oneIn(2)
                           ? Choices{.seed = random.bits()}
                           : vary(random.anyOf(centres)->instance.choices));
    if (trials.size() == numKnown)
      continue;
    note(*trial);
    if (isEnough && isEnough(*trial))
      return;
    // What is meaningless costs as much, but shows nothing.
    count -= trial->outcome != Outcome::Meaningless || random.oneIn(4);
    idle = trial->outcome == Outcome::Meaningless ? idle : 0;
  }
}

Trial &Sampler::shrink(Trial &trial, const Test &isKept) {
  Trial *best = &trial;
  auto attempt = [&](function_ref<bool(Key)> isReset, unsigned value) {
    Choices choices{.numbers = best->instance.choices.numbers};
    bool isPlainer = false;
    for (const Choices::Made &made : best->instance.choices.made) {
      isPlainer |= isReset(made.key) && value < made.value;
      choices.fixed[made.key] =
          isReset(made.key) ? std::min(value, made.value) : made.value;
    }
    if (Trial *other = isPlainer ? add(choices) : nullptr;
        other && other->outcome == trial.outcome && (!isKept || isKept(*other)))
      best = other;
  };
  for (unsigned round = 0; round < 2; ++round)
    for (const Choices::Made &made : std::vector(best->instance.choices.made)) {
      attempt([&](Key key) { return key.aspect == made.key.aspect; }, 0);
      for (unsigned value : llvm::seq(3U))
        attempt([&](Key key) { return key == made.key; }, value);
    }
  return *best;
}

} // namespace isomer::patterns
