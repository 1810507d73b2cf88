// What a program makes the compiler do. The rewrites have the compiler's
// counters. MLIR has none, so what it is seen to do goes into libFuzzer's extra
// counters.

#ifndef ISOMER_FUZZ_ENGINE_COVERAGE_H
#define ISOMER_FUZZ_ENGINE_COVERAGE_H

#include "driver/pipeline/Supervisor.h"

#include <atomic>

namespace isomer {

inline constexpr size_t numExtraCounters = 1 << 16;

/// The counters that any program has hit. Workers share it.
struct Coverage {
  /// Adds those that are set now. Returns whether one of them is new.
  bool absorb();

  std::atomic<bool> isHit[2 * numExtraCounters];
  std::atomic<uint64_t> size;
};

/// Counts the passes and the patterns that fire.
class CoverageObserver : public Supervisor {
public:
  using Supervisor::Supervisor;

  /// Whether there was a change to count. For directories and for passes
  /// without patterns, the ops and the pairs of ops that went are all there is
  /// to see.
  static bool countChanges(mlir::ModuleOp before, mlir::ModuleOp after);

  void beforePass(StringRef name) override;
  void afterPass(StringRef name, mlir::Operation *op) override;
  void aroundPattern(StringRef pattern, mlir::Operation *root,
                     bool isConversion,
                     llvm::function_ref<void()> attempt) override;

private:
  llvm::hash_code beforeThePass{0};
  uint64_t numAttempts = 0;
};

} // namespace isomer

#endif // ISOMER_FUZZ_ENGINE_COVERAGE_H
