// The options of every checking command.

#ifndef ISOMER_DRIVER_OPTIONS_H
#define ISOMER_DRIVER_OPTIONS_H

#include "oracles/strategy/StrategyOptions.h"
#include "semantics/core/Program.h"
#include "semantics/core/TranslationConfig.h"

#include <cmath>
#include <memory>
#include <variant>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace isomer {

class Platform;
struct Evidence;

/// What a check asks, and so what its `different` means.
enum class Question : uint8_t { DoesAfterRefine, DoOraclesAgree };

/// Every step of the strategy.
struct FullCheck {};
/// The steps that prove for all inputs.
struct ProofOnly {};
/// A few runs of the interpreter, as a fuzzer or a reducer can afford.
struct QuickCheck {
  unsigned runs;
  /// The passes still have the whole timeout.
  double maxSeconds = HUGE_VAL;
};

struct Options {
  Question question = Question::DoesAfterRefine;
  std::variant<FullCheck, ProofOnly, QuickCheck> effort = FullCheck();
  FloatPolicy policy = FloatPolicy::Spec;
  bool assumesFinite = false;
  bool allowsPoisonInputs = false;
  bool allowsUnregisteredDialects = false;
  /// Whether to try if another option would make a difference go away.
  bool wantsHints = false;
  /// For each function.
  double timeoutSeconds = 30;
  unsigned memoryMiB = 4096;
  unsigned jobs = 1;
  uint64_t seed = 0;
  /// Empty for every function.
  std::string function = {};
  /// Memref arguments may overlap.
  bool allowsAliasing = true;
  /// The conditions that inputs have to meet.
  std::vector<std::string> assumptions = {};
  /// The vector length of `isomer run`.
  int64_t vscale = 1;
  /// Where AFTER is to run as machine code, if anywhere.
  const Platform *platform = nullptr;
  /// Whether a finding is to be stored, and so must fail on its own.
  bool keepsPrograms = false;
  /// What lit's conditions may name.
  std::vector<std::string> litFeatures = {};
  /// The directory of stored verdicts, or empty.
  std::string cache = {};
  /// Unless it is null, a terminal shows this before the function at hand.
  std::optional<std::string> progress = std::nullopt;
  /// A stored counterexample, to be run first.
  std::shared_ptr<const Evidence> firstInput = nullptr;
  /// Those of plugins, if there are any.
  std::shared_ptr<const mlir::DialectRegistry> dialects = nullptr;
  /// The user's opt program runs the passes, and may have more dialects.
  bool allowsDialectsOfOpt = false;
  bool hasOptOfOtherRelease = false;
  /// The path of a program for the queries that Z3 gives up on, or empty.
  std::string secondSolver = {};
  Inspection inspection = {};

  /// Null for a full check.
  const QuickCheck *quickCheck() const {
    return std::get_if<QuickCheck>(&effort);
  }
  /// Whether a verdict is the one that a user is given for the pair.
  bool isOrdinaryCheck() const {
    return question == Question::DoesAfterRefine && !quickCheck() && !platform;
  }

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
