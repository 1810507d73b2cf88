// Where a worker was when it crashed.

#ifndef ISOMER_SUPPORT_BACKTRACE_H
#define ISOMER_SUPPORT_BACKTRACE_H

#include <string>
#include <vector>

namespace isomer {

struct Backtrace {
  /// From now on, a fatal signal fills this in before it ends the process.
  void recordOnCrash();
  /// The innermost few functions that a shared library names, outside the C and
  /// C++ runtimes. Call it in the parent, which has the same libraries.
  std::vector<std::string> topFrames() const;

  void *addresses[64];
  int size;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_BACKTRACE_H
