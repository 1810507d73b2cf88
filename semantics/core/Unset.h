// Fresh memory holds Op::Unset: bits that may be anything each time they are
// read. Unlike poison they can be masked away, so they are followed bit by bit.
// None is left in a finished Program.

#ifndef ISOMER_SEMANTICS_CORE_UNSET_H
#define ISOMER_SEMANTICS_CORE_UNSET_H

#include "semantics/core/Program.h"

#include "llvm/ADT/DenseMap.h"

namespace isomer {

class UnsetBits {
public:
  explicit UnsetBits(Graph &graph) : graph(graph) {}

  /// `term` with zeros for the unset bits.
  Term valueOf(Term term);
  /// Which bits of `term` are unset: a mask of its type, or a boolean for all
  /// of them. That of an array is an array. A placeholder counts as set.
  Term maskOf(Term term);

  /// Poison wherever a bit is unset.
  Scalar asPoison(Scalar scalar);
  Array asPoison(Array array);

private:
  Term computeMask(Term term);
  Term maskOfArray(Term array);
  Term maskOfFold(Term array);
  Scalar maskOfInteger(Term term);
  Scalar value(Term term) { return {graph, valueOf(term)}; }
  Scalar mask(Term term) { return {graph, maskOf(term)}; }
  Scalar isAnyUnset(ArrayRef<Term> terms);

  Graph &graph;
  llvm::DenseMap<Term, Term> values, masks;
  /// The masks of terms with accumulators, while their fold is looked into.
  llvm::DenseMap<Term, Term> masksInFold;
};

/// Makes each output poison where a bit of it is unset.
void removeUnset(Graph &graph, Program &program);
/// The same for two sides, whose outputs are compared in the bits that BEFORE
/// sets. AFTER may not be poison where BEFORE is only unset.
void removeUnset(Graph &graph, Program &before, Program &after);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_UNSET_H
