// A point in time by which work should end.

#ifndef ISOMER_SUPPORT_DEADLINE_H
#define ISOMER_SUPPORT_DEADLINE_H

#include <algorithm>
#include <chrono>

namespace isomer {

class Deadline {
public:
  explicit Deadline(double seconds) : start(Clock::now()), seconds(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }
  double remaining() const { return std::max(0.0, seconds - elapsed()); }
  bool hasPassed() const { return remaining() == 0; }
  /// A deadline after that share of the remaining time.
  Deadline share(double fraction) const {
    return Deadline(remaining() * fraction);
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start;
  double seconds;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_DEADLINE_H
