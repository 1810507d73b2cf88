// What the benchmarks share.

#ifndef ISOMER_BENCH_BENCH_H
#define ISOMER_BENCH_BENCH_H

#include "support/Deadline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Program.h"

#include <vector>

namespace isomer {

inline double median(std::vector<double> values) {
  llvm::sort(values);
  return values[values.size() / 2];
}

inline double millisecondsOf(llvm::function_ref<void()> work, int repeats) {
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    Deadline clock(0);
    work();
    times.push_back(clock.elapsed() * 1000);
  }
  return median(times);
}

/// A time means nothing if the work went wrong.
inline void expect(bool condition, const llvm::Twine &what) {
  if (!condition)
    llvm::reportFatalUsageError("expected " + what);
}

inline double processMilliseconds(llvm::ArrayRef<llvm::StringRef> arguments) {
  auto run = [&] {
    int status =
        llvm::sys::ExecuteAndWait(arguments[0], arguments, {}, {"", "", ""});
    expect(status >= 0 && status != 2, arguments[0] + " to run");
  };
  return millisecondsOf(run, 3);
}

struct Cost {
  double seconds, mebibytes;
};

// In Suites.cpp.
/// A whole `isomer verify` that ends with `status`, and the largest of its
/// processes.
Cost costOf(llvm::StringRef program, llvm::ArrayRef<std::string> flags,
            int status = 0);
void benchSuites();
/// A lit suite under mlir-opt, twice with one cache.
void benchCache(llvm::StringRef tests);

// In Execution.cpp.
void benchKernel();
void benchLoops();
void benchQemu();

// In Patterns.cpp.
void benchPatterns();

// In Scaling.cpp.
void benchScaling();

// In Fuzzing.cpp.
void benchFuzzing();
void benchFuzzingMemory();

} // namespace isomer

#endif // ISOMER_BENCH_BENCH_H
