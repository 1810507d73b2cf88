// Bounds on a size.

#ifndef ISOMER_SEMANTICS_CORE_INTERVAL_H
#define ISOMER_SEMANTICS_CORE_INTERVAL_H

#include <cstdint>

namespace isomer {

struct Node;

/// Both ends are included. An end at `infinity` stands for no bound.
struct Interval {
  using Bound = __int128;
  static constexpr Bound infinity = Bound(1) << 125;

  Bound low = -infinity;
  Bound high = infinity;

  /// The values that a size can take, given those of its operands.
  static Interval of(const Node &size);

  bool fitsInt64() const { return low >= INT64_MIN && high <= INT64_MAX; }
  Interval operator+(Interval other) const;
  Interval operator*(Interval other) const;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_INTERVAL_H
