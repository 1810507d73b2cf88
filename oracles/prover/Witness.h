// What makes a term from the search safe to reason with.

#ifndef ISOMER_ORACLES_PROVER_WITNESS_H
#define ISOMER_ORACLES_PROVER_WITNESS_H

#include "semantics/core/Graph.h"

namespace isomer {

/// Whether it is a finished scalar of that type.
bool isScalarOf(Term witness, Type type);

/// Whether each of its index variables is one of `domain`, or occurs in
/// `goals`. A variable is known to be below its extent, so a stray one would
/// bring in an assumption.
bool isInScope(Graph &graph, Term witness, ArrayRef<Term> domain,
               ArrayRef<Term> goals);

/// Whether a proof of `goals` may assume it to be true, and then to be false.
bool isCondition(Graph &graph, Term witness, ArrayRef<Term> domain,
                 ArrayRef<Term> goals);

/// `witness` as a function of a position in `domain` and of the inputs alone.
/// Null if it needs more, or has no one value.
Term confine(Graph &graph, Term witness, Type type, ArrayRef<Term> domain);
/// The same for `count` sizes.
std::optional<Terms> confine(Graph &graph, ArrayRef<Term> sizes, size_t count,
                             ArrayRef<Term> domain);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_WITNESS_H
