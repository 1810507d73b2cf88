// A program computes its indices in i64, and the core in unbounded sizes, on
// which the solver is far quicker. This moves the one into the other.

#ifndef ISOMER_SEMANTICS_CORE_LIFTING_H
#define ISOMER_SEMANTICS_CORE_LIFTING_H

#include "semantics/core/Scalar.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <optional>

namespace isomer {

class Lifting {
public:
  /// `roots` show which i64 inputs serve as indices.
  Lifting(Graph &graph, ArrayRef<Term> roots);

  /// An equal term that does the arithmetic at the top of `term` on sizes, if
  /// its operands come from sizes.
  Term lift(Term term);

private:
  bool isFromSize(Term integer) const;
  Scalar signedValue(Term integer);
  Scalar unsignedValue(Term integer);
  std::optional<Scalar> wideValue(Term integer);
  std::optional<Scalar> narrowValue(Term integer);
  Scalar computeSignedValue(Term integer);

  Graph &graph;
  llvm::DenseSet<Term> indexInputs;
  llvm::DenseMap<Term, Scalar> known;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_LIFTING_H
