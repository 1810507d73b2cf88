// BEFORE may have any value that its nondets allow, so a proof may drop a
// nondet of BEFORE, or narrow it to the one that AFTER has on the same value. A
// nondet of AFTER stays, and fails the proof unless BEFORE's matches it. All
// terms here are normal, and the nondets inside folds are left to Reductions.

#ifndef ISOMER_ORACLES_PROVER_FREEDOM_H
#define ISOMER_ORACLES_PROVER_FREEDOM_H

#include "semantics/core/Graph.h"

namespace isomer {

/// The nondets in a term.
Terms nondetsIn(Term term);

/// `before` with only the nondets that one of `wanted` matches.
Term narrowFreedom(Graph &graph, Term before, ArrayRef<Term> wanted);

/// Whether `after` is `before` with some nondets dropped, narrowed, or used to
/// fuse or to reassociate.
bool isNarrowing(Term before, Term after);

/// The nondet at the top of `term` that lets a zero have either sign, or null.
Term findFreeZeroSign(Term term);

/// Whether AFTER uses a value under more different nondets, counting none as
/// one, than BEFORE does. Its uses could then disagree where BEFORE's cannot.
bool splitsAChoice(Graph &graph, ArrayRef<Term> before, ArrayRef<Term> after);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_FREEDOM_H
