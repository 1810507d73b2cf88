#include "patterns/guards/Learner.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::BitVector;

static constexpr unsigned maxAtoms = 6, beamWidth = 8;
/// In cost, and in right trials, for a weaker feature.
static constexpr unsigned maxSurcharge = 3, minGain = 3;
/// The share of the right trials that a point of cost is worth.
static constexpr double priceOfCost = 0.008;

namespace {
struct Conjunction {
  SmallVector<unsigned> features;
  BitVector truth;
  unsigned cost = 0, numRight = 0, numWrong = 0;
};

struct Search {
  /// The best conjunction that holds of nothing wrong.
  std::optional<Conjunction> run() const;
  Conjunction extend(const Conjunction &base, unsigned feature) const;
  /// Swaps features for weaker ones that cost little more.
  Conjunction weaken(Conjunction best) const;
  double worthOf(const Conjunction &c) const {
    return c.numRight - price * c.cost;
  }

  ArrayRef<Feature> features;
  const BitVector &right, &wrong;
  double price;
};
} // namespace

static unsigned countCommon(const BitVector &a, const BitVector &b) {
  unsigned count = 0;
  for (auto [x, y] : llvm::zip_equal(a.getData(), b.getData()))
    count += llvm::popcount(x & y);
  return count;
}

static BitVector common(BitVector a, const BitVector &b) { return a &= b; }

static BitVector wrongAmong(ArrayRef<const Trial *> trials) {
  BitVector wrong;
  for (const Trial *trial : trials)
    wrong.push_back(trial->outcome != Outcome::Right);
  return wrong;
}

Conjunction Search::extend(const Conjunction &base, unsigned feature) const {
  Conjunction longer{base.features, common(base.truth, features[feature].truth),
                     base.cost + features[feature].cost};
  longer.features.push_back(feature);
  longer.numRight = countCommon(longer.truth, right);
  longer.numWrong = countCommon(longer.truth, wrong);
  return longer;
}

Conjunction Search::weaken(Conjunction best) const {
  for (unsigned old : SmallVector<unsigned>(best.features)) {
    Conjunction rest{{}, BitVector(right.size(), true)};
    for (unsigned other : best.features)
      if (other != old)
        rest = extend(rest, other);
    BitVector kept = common(best.truth, right),
              ownWrong = common(rest.truth, wrong);
    for (auto [i, feature] : llvm::enumerate(features))
      if (feature.cost <= features[old].cost + maxSurcharge &&
          !ownWrong.anyCommon(feature.truth) && kept.subsetOf(feature.truth))
        if (Conjunction weaker = extend(rest, i);
            weaker.numRight > best.numRight + minGain)
          best = weaker;
  }
  return best;
}

std::optional<Conjunction> Search::run() const {
  struct Step {
    const Conjunction *base;
    unsigned feature;
    double worth, precision;
  };
  std::optional<Conjunction> best;
  std::vector<Conjunction> beam{
      {{}, BitVector(right.size(), true), 0, right.count(), wrong.count()}};
  double balance = double(right.count()) / std::max(1U, wrong.count());
  for (unsigned length = 0; length < maxAtoms && !beam.empty(); ++length) {
    std::vector<Step> steps;
    for (const Conjunction &base : beam) {
      BitVector ownRight = common(base.truth, right),
                ownWrong = common(base.truth, wrong);
      for (auto [i, feature] : llvm::enumerate(features)) {
        unsigned numRight = countCommon(ownRight, feature.truth);
        double worth = numRight - price * (base.cost + feature.cost);
        if (numRight == 0 || (best && worth <= worthOf(*best)))
          continue;
        unsigned numWrong = countCommon(ownWrong, feature.truth);
        if (numWrong == 0)
          best = extend(base, i);
        else if (numWrong < base.numWrong)
          steps.push_back({&base, static_cast<unsigned>(i), worth,
                           numRight / (numRight + balance * numWrong)});
      }
    }
    // Some keep much that is right, and some have little left that is wrong.
    std::vector<Conjunction> next;
    for (double exponent : {0.1, 1., 4., 30.}) {
      auto score = [&](const Step &step) {
        return (step.worth + price * 20) * std::pow(step.precision, exponent);
      };
      std::vector<std::pair<double, size_t>> ranked;
      for (auto [i, step] : llvm::enumerate(steps))
        if (!best || step.worth > worthOf(*best))
          ranked.emplace_back(-score(step), i);
      llvm::sort(ranked);
      size_t goal = next.size() + beamWidth;
      for (size_t i = 0; i < ranked.size() && next.size() < goal; ++i)
        if (Conjunction longer = extend(*steps[ranked[i].second].base,
                                        steps[ranked[i].second].feature);
            std::ranges::count(next, longer.truth, &Conjunction::truth) == 0)
          next.push_back(std::move(longer));
    }
    beam = std::move(next);
  }
  return best ? std::optional(weaken(*best)) : best;
}

/// Without the features that the others make needless.
static SmallVector<unsigned> prune(ArrayRef<Feature> features,
                                   SmallVector<unsigned> chosen,
                                   const BitVector &excluded) {
  auto countLeft = [&](ArrayRef<unsigned> own) {
    BitVector left = excluded;
    for (unsigned i : own)
      left &= features[i].truth;
    return left.count();
  };
  llvm::sort(chosen);
  chosen.erase(llvm::unique(chosen), chosen.end());
  for (unsigned candidate : llvm::to_vector(llvm::reverse(chosen))) {
    SmallVector<unsigned> others = chosen;
    llvm::erase(others, candidate);
    if (countLeft(others) == countLeft(chosen))
      chosen = others;
  }
  return chosen;
}

static Clause clauseOf(ArrayRef<Feature> features, ArrayRef<unsigned> chosen) {
  Clause clause;
  for (unsigned i : chosen)
    clause.push_back(features[i].atom);
  return clause;
}

Formula learnGuard(ArrayRef<Variable> variables, ArrayRef<const Trial *> trials,
                   unsigned maxClauses, double minShare) {
  BitVector wrong = wrongAmong(trials), left = BitVector(wrong).flip();
  double numRight = left.count();
  if (left.none())
    return {};
  std::vector<Feature> features = featuresOf(variables, trials);
  Formula formula;
  while (left.any() && formula.size() < maxClauses) {
    std::optional<Conjunction> best =
        Search{features, left, wrong, priceOfCost * left.count()}.run();
    // A long clause for a few trials fits them by chance, more often than not.
    if (!best || (!formula.empty() &&
                  best->numRight < minShare * numRight * best->cost &&
                  (best->numRight < left.count() || best->features.size() > 1)))
      break;
    formula.push_back(
        clauseOf(features, prune(features, best->features, wrong)));
    left.reset(best->truth);
  }
  return formula;
}

Clause learnCause(ArrayRef<Variable> variables,
                  ArrayRef<const Trial *> trials) {
  BitVector wrong = wrongAmong(trials), right = BitVector(wrong).flip(),
            left = right;
  std::vector<Feature> features = featuresOf(variables, trials);
  std::erase_if(features, [&](const Feature &feature) {
    return !wrong.subsetOf(feature.truth);
  });
  SmallVector<unsigned> chosen;
  while (chosen.size() < maxAtoms / 2 && !features.empty()) {
    auto gainOf = [&](const Feature &feature) {
      return left.count() - countCommon(left, feature.truth) -
             priceOfCost / 2 * right.count() * feature.cost;
    };
    auto best = std::ranges::max_element(features, {}, gainOf);
    if (gainOf(*best) < 0.03 * right.count())
      break;
    chosen.push_back(best - features.begin());
    left &= best->truth;
  }
  return clauseOf(features, prune(features, chosen, right));
}

} // namespace isomer::patterns
