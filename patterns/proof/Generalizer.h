// Makes the constants of an instance arguments, so that one proof covers all of
// their values. The pattern's conditions on them become assumptions.

#ifndef ISOMER_PATTERNS_PROOF_GENERALIZER_H
#define ISOMER_PATTERNS_PROOF_GENERALIZER_H

#include "patterns/instances/Matches.h"
#include "patterns/proof/Subject.h"

namespace isomer::patterns {

struct General {
  /// The choices of the instance that has the constants of a counterexample.
  Choices choicesFor(const Instance &instance, const Evidence &evidence) const;

  /// The arguments from `first` on hold the elements of one attribute.
  struct Lifted {
    Key key;
    Type type;
    unsigned first, count;
  };

  mlir::OwningOpRef<mlir::ModuleOp> before, after;
  llvm::SmallVector<Lifted> lifted = {};
  /// No values of the constants meet the conditions.
  bool isVacuous = false;
  /// Some constant has kept its value.
  bool isSampled = false;
};

class Generalizer {
public:
  /// It is impossible unless it `isWanted`.
  Generalizer(Matches &matches, bool isWanted);

  /// Whether the prover can follow all that the pattern does with constants.
  bool isPossible() const { return relaxed.has_value(); }
  /// Nothing if this instance cannot be made general.
  std::optional<General> generalize(const Instance &instance);

  /// The pattern, without the conditions that become assumptions.
  std::optional<PdlSubject> relaxed;
  llvm::SmallVector<mlir::pdl::ApplyNativeConstraintOp> assumed;

private:
  Matches &matches;
  /// The variables that stand for constants, or are computed from them.
  llvm::DenseSet<Value> symbolic;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_GENERALIZER_H
