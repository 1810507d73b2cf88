// Decides one vector length: for all inputs if it can, and else within bounds.

#ifndef ISOMER_ORACLES_STRATEGY_BOUNDEDSEARCH_H
#define ISOMER_ORACLES_STRATEGY_BOUNDEDSEARCH_H

#include "oracles/strategy/Concretization.h"
#include "oracles/strategy/Vscales.h"

namespace isomer {

class BoundedSearch {
public:
  /// One witness serves all vector lengths, so they share `hasWitness`.
  BoundedSearch(Instantiate instantiate, const StrategyOptions &options,
                int64_t vscale, bool &hasWitness)
      : instantiate(instantiate), options(options), hasWitness(hasWitness) {
    config.vscale = vscale;
    config.deadline = options.deadline.share(0.75);
  }

  Decision run();

  /// The verdict, if this proof stays without a witness.
  std::optional<Decision> unwitnessed;

private:
  /// Unrolling would take long, or would give only a bounded proof.
  bool hasLongLoops() const { return isLong; }
  bool needsLongRuns() const {
    return general->isOutOfFuel && !options.needsProof;
  }
  bool needsProof() const { return options.needsProof; }
  bool mayNeedInduction() const {
    return !isLong && general->problem.hasLoops() && !isProved() &&
           !general->before.isDeep();
  }
  bool isProved() const {
    return settled.verdict == Verdict::Proved && unrollsPastTile;
  }
  bool hasOpenSchedule() const {
    return general->after.dependsOnSchedule &&
           settled.verdict != Verdict::Proved;
  }
  /// Some loop was unrolled to a bound, and assumed to end there.
  bool hasBounds() const { return !bounds.empty(); }
  bool canConcretize() const {
    return general->problem.hasLoops() && !ranges->empty();
  }
  bool needsSmallSizes() const { return !bounded && canConcretize(); }
  bool hasBoundedSizes() const { return hasBounds() && !ranges->empty(); }
  bool needsTests() const { return !bounded || !hasBounds(); }
  bool hasOpenSizes() const { return !hasBounds() && canConcretize(); }

  StepOutcome useInduction(const StrategyOptions &step);
  StepOutcome runLoops(const StrategyOptions &step);
  StepOutcome translate(const StrategyOptions &step);
  StepOutcome settleAllInputs(const StrategyOptions &step);
  StepOutcome reverseSchedule(const StrategyOptions &step);
  StepOutcome confirmProof(const StrategyOptions &step);
  StepOutcome probeLoops(const StrategyOptions &step);
  StepOutcome giveUp(const StrategyOptions &step);
  StepOutcome findHang(const StrategyOptions &step);
  StepOutcome testLandmarks(const StrategyOptions &step);
  StepOutcome proveFewestSizes(const StrategyOptions &step);
  StepOutcome proveAllSizes(const StrategyOptions &step);
  StepOutcome testLargerSizes(const StrategyOptions &step);
  StepOutcome unrollFurther(const StrategyOptions &step);
  StepOutcome testAllInputs(const StrategyOptions &step);

  std::shared_ptr<Instance> unrolledTo(int64_t unrollBound);
  std::shared_ptr<Instance> chooseUnrollBound();
  std::shared_ptr<Instance> withKeptLoops();
  std::optional<Decision> testOnly(const std::shared_ptr<Instance> &instance);
  StepOutcome testEach(ArrayRef<Concretization::Values> all,
                       const StrategyOptions &step);
  StepOutcome enumerate(const Concretization &sizes, bool testsTheRest,
                        const StrategyOptions &step);
  Decision withOtherRuns(Decision decision);

  Instantiate instantiate;
  StrategyOptions options;
  TranslationConfig config;
  bool &hasWitness;

  /// The instance for all inputs, and what is known of it.
  std::shared_ptr<Instance> general;
  bool isLong = false;
  /// The instance that keeps its loops, and a `tested` from its runs.
  std::shared_ptr<Instance> kept;
  std::optional<Decision> ranLoops;
  std::vector<Bound> bounds;
  std::optional<Concretization> ranges;
  std::optional<Strategy> strategy;
  Decision settled;
  /// Whether the unrolled loops go past a tile.
  bool unrollsPastTile = true;

  /// A `bounded`, which stands unless a later step finds more.
  std::optional<Decision> bounded;
  /// The runs that agreed in other instances than the general one.
  unsigned runs = 0;
};

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_BOUNDEDSEARCH_H
