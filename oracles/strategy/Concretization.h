// The small values of the inputs that trip counts depend on. With those fixed,
// every loop can be unrolled.

#ifndef ISOMER_ORACLES_STRATEGY_CONCRETIZATION_H
#define ISOMER_ORACLES_STRATEGY_CONCRETIZATION_H

#include "oracles/strategy/Verdict.h"
#include "semantics/core/Instance.h"

namespace isomer {

/// Whether a loop has a bound, or a fold a count that is not constant.
bool hasUnknownCount(const Problem &problem);
/// The largest constant step, or tile size, in a count that is not constant.
int64_t largestTile(const Instance &instance);

class Concretization {
public:
  using Values = std::map<std::string, int64_t>;

  /// The ranges go past two tiles, or past one if that would be too many.
  explicit Concretization(const Instance &instance);

  bool empty() const { return ranges.empty(); }
  /// Without the ranges that are not needed: `suffices` says whether fixing
  /// the others leaves every count known.
  Concretization
  reduced(llvm::function_ref<bool(const Values &)> suffices) const;
  size_t size() const { return ranges.size(); }
  /// Whether `all` has every combination, and not just a sample.
  bool isComplete() const;
  /// The smallest come first.
  std::vector<Values> all(uint64_t seed) const;
  /// A few on which loops are short or empty.
  std::vector<Values> smallest() const;
  /// A few that are well past the ranges.
  std::vector<Values> beyond(uint64_t seed) const;
  /// Some just past each size that the programs name, the least first. Extents
  /// up to `tried` are left out.
  std::vector<Values> pastLandmarks(int64_t tried = 0) const;
  std::vector<Bound> bounds() const;

private:
  struct Range {
    /// Extents that BEFORE requires to be equal are one range.
    SmallVector<std::string> names;
    Interval type;
    bool isExtent;
  };

  void chooseLimit();
  Bound boundOf(const Range &range, int64_t limit) const;
  uint64_t count(int64_t limit) const;
  std::vector<Values> sample(int64_t limit, size_t number, uint64_t seed) const;
  Values valuesOf(ArrayRef<int64_t> numbers) const;

  std::vector<Range> ranges;
  int64_t tile = 1, limit = 0;
  /// The counts around which something may change.
  std::set<int64_t> landmarks;
};

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_CONCRETIZATION_H
