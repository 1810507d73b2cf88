// The options of every checking command.

#ifndef ISOMER_DRIVER_OPTIONS_H
#define ISOMER_DRIVER_OPTIONS_H

#include "semantics/core/Program.h"
#include "semantics/core/Setting.h"

namespace isomer {

class Platform;

struct Options {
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
  std::string function;
  /// Memref arguments may overlap.
  bool allowsAliasing = false;
  /// The vector length of `isomer run`.
  int64_t vscale = 1;
  /// Where AFTER is to run as machine code, if anywhere.
  const Platform *platform = nullptr;
};

inline StringRef nameOf(FloatPolicy policy) {
  static constexpr llvm::StringLiteral names[] = {"spec", "exact", "relaxed"};
  return names[static_cast<size_t>(policy)];
}

} // namespace isomer

#endif // ISOMER_DRIVER_OPTIONS_H
