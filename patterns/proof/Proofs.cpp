#include "patterns/proof/Proofs.h"
#include "patterns/instances/Ops.h"
#include "patterns/proof/Coverage.h"
#include "patterns/proof/Generalizer.h"
#include "patterns/proof/Lemmas.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr unsigned maxSweptBuilds = 30000, maxSweptElements = 5000,
                          maxSweptShapes = 400, numSampled = 300;
/// Of the time for a pattern: for one proof, and for those of one family, after
/// which no wider ones are begun.
static constexpr double shareOfProof = 1. / 12, shareOfFamily = 1. / 20;
/// The same for the samples of one width.
static constexpr double shareOfSamples = 1. / 200;

namespace {
class Prover {
public:
  Prover(Study &study, bool mayGeneralize);
  Result run();

private:
  /// Returns whether it has come to the end.
  bool addSweep(const Choices &base, const std::map<Aspect, unsigned> &limits,
                unsigned maxCount);
  void addCandidates();
  /// Each returns whether to go on.
  bool prove(const Instance &instance);
  bool proveConcretely(const Instance &instance);
  void record(const Instance &instance, const Result &result, bool isSampled);
  /// The verdict on a pair, or on one whose BEFORE only has fewer flags.
  Result decide(ModuleOp before, ModuleOp after);
  Result whyNoMatch();

  Study &study;
  Checker &checker;
  Generalizer generalizer;
  const bool generalizes;
  /// Of the instances that match for some values of their constants.
  Sampler collector;
  /// Those of the sweeps come first.
  std::vector<const Instance *> candidates;
  size_t numSwept = 0;
  Coverage coverage;
  DenseMap<llvm::hash_code,
           SmallVector<std::pair<SmallVector<uint32_t>, Verdict>>>
      decided;
  std::string unreadable;
};
} // namespace

Prover::Prover(Study &study, bool mayGeneralize)
    : study(study), checker(study.bench.checker),
      generalizer(study.matches, mayGeneralize && !study.bench.pass),
      generalizes(generalizer.isPossible()),
      collector(study.matches,
                generalizes ? *generalizer.relaxed : study.sampler.subject,
                nullptr, checker.options.seed) {
  collector.admits = study.sampler.admits;
  coverage.patience = shareOfFamily * study.bench.seconds;
}

static SmallVector<uint32_t> flagsOf(ModuleOp module) {
  SmallVector<uint32_t> all;
  module.walk([&](Operation *op) {
    uint32_t bits = 0;
    for (NamedAttribute attr : op->getAttrDictionary())
      if (auto wraps =
              dyn_cast<arith::IntegerOverflowFlagsAttr>(attr.getValue()))
        bits |= static_cast<uint32_t>(wraps.getValue());
      else if (auto fast = dyn_cast<arith::FastMathFlagsAttr>(attr.getValue()))
        bits |= static_cast<uint32_t>(fast.getValue());
      else if (isFlag(attr))
        bits |= 1U << 31;
    all.push_back(bits);
  });
  return all;
}

/// Null if it has none of the flags that let a result be inexact.
static OwningOpRef<ModuleOp> withoutRoundingFlags(ModuleOp module) {
  using enum arith::FastMathFlags;
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk([](arith::ArithFastMathInterface op) {
    if (arith::FastMathFlagsAttr flags = op.getFastMathFlagsAttr())
      op->setAttr(op.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(op->getContext(),
                                                flags.getValue() &
                                                    (nnan | ninf | nsz)));
  });
  return flagsOf(*copy) == flagsOf(module) ? nullptr : std::move(copy);
}

Result Prover::decide(ModuleOp before, ModuleOp after) {
  SmallVector<uint32_t> flags = flagsOf(before);
  llvm::hash_code key =
      llvm::hash_combine(hashOf(before, isFlag), hashOf(after));
  Result result;
  for (const auto &[others, verdict] : decided[key])
    if (llvm::equal(others, flags,
                    [](uint32_t a, uint32_t b) { return (a & ~b) == 0; })) {
      result.verdict = verdict;
      return result;
    }
  double start = checker.deadline.elapsed();
  result = checker.decide(before, after, shareOfProof * study.bench.seconds);
  // The prover gets lost in freedom that the pattern has no need of.
  if (OwningOpRef<ModuleOp> stricter = result.verdict == Verdict::Tested
                                           ? withoutRoundingFlags(before)
                                           : nullptr;
      stricter && decide(*stricter, after).verdict == Verdict::Proved)
    result.verdict = Verdict::Proved;
  result.work = checker.deadline.elapsed() - start;
  if (result.verdict == Verdict::Unchanged)
    result.verdict = Verdict::Proved;
  if (result.verdict == Verdict::Proved || result.verdict == Verdict::Vacuous)
    decided[key].emplace_back(flags, result.verdict);
  return result;
}

void Prover::record(const Instance &instance, const Result &result,
                    bool isSampled) {
  // Not every set of fast-math flags is tried, and only a verifier can say that
  // an op takes no other types.
  coverage.isExhaustive &= llvm::all_of(instance.ops, [](Operation *op) {
    return op->isRegistered() && !isa<arith::ArithFastMathInterface>(op);
  });
  if (result.verdict == Verdict::Proved)
    return coverage.addProved(instance, isSampled || instance.isSampled,
                              result.work);
  if (result.verdict == Verdict::Vacuous)
    return;
  Result alone = checker.test(*instance.module, *instance.module);
  if (alone.verdict == Verdict::Unsupported)
    coverage.addMeaningless(alone.reason);
  else if (result.verdict != Verdict::Unsupported)
    coverage.addUnproved(instance, result.reason);
  else if (instance.isExotic)
    coverage.addMeaningless(result.reason);
  else
    unreadable = result.reason;
}

bool Prover::proveConcretely(const Instance &instance) {
  std::optional<Rewritten> rewritten = study.sampler.subject.rewrite(instance);
  if (!rewritten)
    return true;
  Result result =
      rewritten->after ? decide(*instance.module, rewritten->after) : Result();
  if (rewritten->after && result.verdict != Verdict::Different) {
    record(instance, result, !instance.numbers.empty());
    return true;
  }
  Trial *trial = study.sampler.add(instance.choices);
  if (trial && result.verdict == Verdict::Different)
    trial->outcome = Outcome::Different;
  return !trial || !trial->isWrong();
}

bool Prover::prove(const Instance &instance) {
  if (!coverage.isWorthProving(Size::of(instance)))
    return true;
  if (!generalizes || instance.numbers.empty())
    return proveConcretely(instance);
  std::optional<General> general = generalizer.generalize(instance);
  if (general && general->isVacuous)
    return true;
  Result result = general
                      ? decide(*general->before, *general->after)
                      : Chunk().result(Verdict::Unknown,
                                       "its constants cannot be made symbolic");
  if (result.verdict == Verdict::Different && result.counterexample)
    if (Trial *trial = study.sampler.add(
            general->choicesFor(instance, *result.counterexample))) {
      study.sampler.decide(*trial);
      if (trial->isWrong())
        return false;
    }
  // Some ops have a meaning only with a constant.
  if ((!general || result.verdict == Verdict::Unsupported) &&
      study.sampler.subject.rewrite(instance))
    return proveConcretely(instance);
  record(instance, result, general && general->isSampled);
  return true;
}

bool Prover::addSweep(const Choices &base,
                      const std::map<Aspect, unsigned> &limits,
                      unsigned maxCount) {
  llvm::SetVector<const Instance *> found;
  unsigned numBuilds = 0;
  bool isWhole = sweep(base, limits, [&](Choices &choices) {
    if (Trial *trial = collector.make(choices))
      found.insert(&trial->instance);
    return ++numBuilds < maxSweptBuilds && found.size() < maxCount;
  });
  llvm::append_range(candidates, found);
  numSwept = candidates.size();
  return isWhole;
}

void Prover::addCandidates() {
  std::deque<Trial> &trials = study.sampler.trials;
  for (const Trial &trial : trials)
    if (collector.trials.size() < numSampled)
      collector.add(trial.instance.choices);
  if (generalizes && !generalizer.assumed.empty())
    collector.explore(numSampled / 6);
  size_t numCollected = collector.trials.size();
  if (numCollected == 0)
    return;

  if (isPointwise(study.matches) && !study.bench.pass) {
    // Its conditions on constants can be met, and its types are easy.
    Trial *first = &collector.trials[0];
    for (size_t i = 0; i < std::min(trials.size(), numCollected); ++i)
      if (trials[i].outcome == Outcome::Right && !trials[i].instance.isExotic &&
          (i == 0 || first->instance.isExotic ||
           Size::of(trials[i].instance) < Size::of(first->instance)))
        first = collector.add(trials[i].instance.choices);
    Size size = Size::of(first->instance);
    first = &collector.shrink(*first, [&](const Trial &trial) {
      return Size::of(trial.instance) == size &&
             trial.instance.numbers.size() == first->instance.numbers.size();
    });
    Choices base = first->instance.choices;
    std::map<Aspect, unsigned> elements{{Aspect::Op, UINT_MAX},
                                        {Aspect::Elements, UINT_MAX},
                                        {Aspect::Attribute, UINT_MAX},
                                        {Aspect::FastMath, 3},
                                        {Aspect::Form, UINT_MAX}},
        shapes{{Aspect::Container, 3}, {Aspect::Rank, 2},
               {Aspect::Extent, 2},    {Aspect::Relation, 2},
               {Aspect::Blur, 3},      {Aspect::Form, UINT_MAX}};
    if (generalizes)
      elements[Aspect::Number] = shapes[Aspect::Number] = 1;
    size_t firstShape = candidates.size();
    bool hasAllShapes = addSweep(base, shapes, maxSweptShapes);
    coverage.coversRanks = hasAllShapes && treatsAxesAlike(study.matches);
    base = (firstShape < candidates.size() ? candidates[firstShape]
                                           : &first->instance)
               ->choices;
    coverage.coversElements = addSweep(base, elements, maxSweptElements);
    coverage.isExhaustive = hasOnlyPlainConditions(study.matches);
    coverage.coversWidths = generalizes && isFiniteState(study.matches);
  }
  if (!generalizes || study.matches.insight != Insight::Declared ||
      !coverage.coversElements || !coverage.coversRanks)
    for (size_t i = 0; i < numCollected; ++i)
      if (!llvm::is_contained(candidates, &collector.trials[i].instance))
        candidates.push_back(&collector.trials[i].instance);
}

Result Prover::whyNoMatch() {
  Result result;
  StringRef stranger = study.matches.findStranger();
  result.verdict = !stranger.empty()              ? Verdict::Unsupported
                   : checker.deadline.hasPassed() ? Verdict::Unknown
                                                  : Verdict::Vacuous;
  result.reason = !stranger.empty()
                      ? "isomer cannot build a valid " + stranger.str() +
                            " with those operands"
                  : study.sampler.numBuilt == 0
                      ? "no well-typed program has its ops"
                      : "it rewrites none of the programs that have its ops";
  return result;
}

Result Prover::run() {
  addCandidates();
  if (candidates.empty())
    return whyNoMatch();
  std::vector<std::tuple<Size, unsigned, size_t>> order;
  for (auto [i, instance] : llvm::enumerate(candidates)) {
    unsigned numFlags = 0;
    for (uint32_t bits : flagsOf(*instance->module))
      numFlags += llvm::popcount(bits);
    order.emplace_back(Size::of(*instance), numFlags, i);
  }
  llvm::sort(order);
  std::map<Size, double> starts;
  for (auto [size, numFlags, i] : order) {
    // A sample may as well be smaller.
    double start =
        starts.try_emplace(size, checker.deadline.elapsed()).first->second;
    if (i >= numSwept && checker.deadline.elapsed() - start >
                             shareOfSamples * study.bench.seconds)
      continue;
    coverage.pace(size);
    if (checker.deadline.hasPassed()) {
      coverage.hasRunOut = true;
      coverage.addUnproved(*candidates[i], "the time ran out");
    } else if (!prove(*candidates[i])) {
      return {};
    }
  }

  Result result;
  coverage.conclude(result);
  if (!unreadable.empty()) {
    result = {};
    result.verdict = Verdict::Unsupported;
    result.reason = unreadable;
  }
  return result;
}

Result proveInstances(Study &study) {
  Result result = Prover(study, /*mayGeneralize=*/true).run();
  // It may be within reach for one constant at a time.
  if (result.verdict != Verdict::Tested || study.bench.pass ||
      llvm::all_of(study.sampler.trials, [](const Trial &trial) {
        return trial.instance.numbers.empty();
      }))
    return result;
  return Prover(study, /*mayGeneralize=*/false).run();
}

} // namespace isomer::patterns
