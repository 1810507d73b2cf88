// A verdict, with what it rests on.

#ifndef ISOMER_ORACLES_STRATEGY_DECISION_H
#define ISOMER_ORACLES_STRATEGY_DECISION_H

#include "oracles/prover/Proof.h"
#include "oracles/strategy/Verdict.h"
#include "oracles/testing/Shrink.h"
#include "semantics/core/Instance.h"

namespace isomer {

struct Decision {
  static Decision proved(const Proof &proof);

  Verdict verdict = Verdict::Unknown;
  std::string reason = {};
  /// "normalizer", "smt" or "interpreter".
  std::string oracle = {};
  /// The number of well-defined inputs on which both sides agreed.
  unsigned runs = 0;
  std::optional<Counterexample> counterexample = std::nullopt;
  std::vector<Bound> bounds = {};
  /// The programs that the counterexample is about.
  std::shared_ptr<Instance> instance = nullptr;
  /// The largest dynamic extent that a test has tried, if there is one.
  std::optional<int64_t> largestExtent = std::nullopt;
  /// It would pass if no memrefs overlapped.
  bool isDueToOverlap = false;
  /// One of those that a `proved` or a `bounded` rests on.
  std::optional<Proof> proof = std::nullopt;
};

/// The decision on an instance that has no programs.
Decision failureOf(const Instance &instance);

/// The weaker of two verdicts that pass or are vacuous.
Decision weaker(Decision a, const Decision &b);
/// The reason of a verdict with these bounds.
std::string describe(ArrayRef<Bound> bounds);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_DECISION_H
