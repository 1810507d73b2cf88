// A point by which work should end: on the clock, or in work that is counted.

#ifndef ISOMER_SUPPORT_DEADLINE_H
#define ISOMER_SUPPORT_DEADLINE_H

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>

namespace isomer {

/// Of this process and its finished workers. Waiting for a core does not count.
double processorSeconds();

/// Counts work in the nanoseconds that it takes on an ordinary core. The counts
/// are the same on every machine and under any load, so verdicts are too.
class WorkMeter {
public:
  /// All work counts as spent once the process has computed for so long.
  explicit WorkMeter(double backstopSeconds);

  double seconds() const { return static_cast<double>(nanoseconds) / 1e9; }
  bool isPastBackstop();

  uint64_t nanoseconds = 0;
  /// The clock has cut some work short, so another run may get further.
  bool hasClockStruck = false;

private:
  double backstop;
  bool isPast = false;
  unsigned numChecks = 0;
};

class Deadline {
public:
  /// On the clock.
  explicit Deadline(double seconds) : Deadline(seconds, nullptr) {}
  static Deadline ofWork(double seconds) {
    return {seconds, std::make_shared<WorkMeter>(backstopFor(seconds))};
  }
  /// The time after which that much work has most likely been miscounted.
  static double backstopFor(double seconds) { return 2.5 * seconds + 2; }

  double elapsed() const { return now() - start; }
  double remaining() const {
    return meter && meter->isPastBackstop()
               ? 0
               : std::max(0.0, seconds - elapsed());
  }
  bool hasPassed() const { return remaining() == 0; }
  /// One of the same kind, that long from now.
  Deadline after(double seconds) const { return {seconds, meter}; }
  /// A deadline after that share of the remaining time.
  Deadline share(double fraction) const {
    return after(remaining() * fraction);
  }

  // On the clock, these do nothing.
  void charge(uint64_t nanoseconds) const {
    if (meter)
      meter->nanoseconds += nanoseconds;
  }
  void chargeSeconds(double seconds) const {
    charge(static_cast<uint64_t>(seconds * 1e9));
  }
  void noteClockStruck() const {
    if (meter)
      meter->hasClockStruck = true;
  }
  bool hasClockStruck() const { return meter && meter->hasClockStruck; }

private:
  Deadline(double seconds, std::shared_ptr<WorkMeter> meter)
      : meter(std::move(meter)), start(now()), seconds(seconds) {}

  double now() const {
    return meter ? meter->seconds()
                 : std::chrono::duration<double>(
                       std::chrono::steady_clock::now().time_since_epoch())
                       .count();
  }

  std::shared_ptr<WorkMeter> meter;
  double start, seconds;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_DEADLINE_H
