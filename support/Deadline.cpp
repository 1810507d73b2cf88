#include "support/Deadline.h"

#include <sys/times.h>
#include <unistd.h>

using namespace isomer;

double isomer::processorSeconds() {
  tms used{};
  times(&used);
  return static_cast<double>(used.tms_utime + used.tms_stime + used.tms_cutime +
                             used.tms_cstime) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

WorkMeter::WorkMeter(double backstopSeconds)
    : backstop(processorSeconds() + backstopSeconds) {}

bool WorkMeter::isPastBackstop() {
  constexpr unsigned checksPerSystemCall = 32;
  if (++numChecks % checksPerSystemCall == 0 && processorSeconds() > backstop)
    isPast = hasClockStruck = true;
  return isPast;
}
