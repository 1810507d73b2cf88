// The options of every checking command.

#ifndef ISOMER_DRIVER_OPTIONS_H
#define ISOMER_DRIVER_OPTIONS_H

#include "semantics/core/Program.h"
#include "semantics/core/Setting.h"

#include <memory>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace isomer {

class Platform;
struct Evidence;

struct Options {
  FloatPolicy policy = FloatPolicy::Spec;
  bool assumesFinite = false;
  bool allowsPoisonInputs = false;
  bool allowsUnregisteredDialects = false;
  /// Whether to try if another option would make a difference go away.
  bool wantsHints = false;
  /// For each function.
  double timeoutSeconds = 30;
  /// What the check has in its place, if the passes are to have more.
  std::optional<double> checkSeconds = std::nullopt;
  unsigned memoryMiB = 4096;
  unsigned jobs = 1;
  uint64_t seed = 0;
  /// Empty for every function.
  std::string function;
  /// Memref arguments may overlap.
  bool allowsAliasing = true;
  /// The vector length of `isomer run`.
  int64_t vscale = 1;
  /// Where AFTER is to run as machine code, if anywhere.
  const Platform *platform = nullptr;
  /// Whether a finding is to be stored, and so must fail on its own.
  bool keepsPrograms = false;
  /// If not 0, a check is no more than so many runs of the interpreter.
  unsigned briefRuns = 0;
  /// `different` then means that the oracles contradict each other.
  bool comparesOracles = false;
  /// What lit's conditions may name.
  std::vector<std::string> litFeatures = {};
  /// The folder of stored verdicts, or empty.
  std::string cache = {};
  /// Unless it is null, a terminal shows this before the function at hand.
  std::optional<std::string> progress = std::nullopt;
  /// A stored counterexample, to be run first.
  std::shared_ptr<const Evidence> firstInput = nullptr;
  /// Those of plugins, if there are any.
  std::shared_ptr<const mlir::DialectRegistry> dialects = nullptr;
  /// The user's opt program runs the passes, and may have more dialects.
  bool allowsDialectsOfOpt = false;

  bool hasValidLimits() const {
    return timeoutSeconds > 0 && timeoutSeconds < 1e9 && memoryMiB > 0 &&
           jobs > 0;
  }
};

inline constexpr llvm::StringLiteral policyNames[] = {"spec", "exact",
                                                      "relaxed"};

inline StringRef nameOf(FloatPolicy policy) {
  return policyNames[static_cast<size_t>(policy)];
}

} // namespace isomer

#endif // ISOMER_DRIVER_OPTIONS_H
