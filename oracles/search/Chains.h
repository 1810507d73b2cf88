// Each layer of a residual network adds to the value of the layer before it.
// Inlined, each would hold all the earlier ones, and a proof would take
// quadratic time. So a long chain is cut where it forks, which passes seldom
// change.

#ifndef ISOMER_ORACLES_SEARCH_CHAINS_H
#define ISOMER_ORACLES_SEARCH_CHAINS_H

#include "semantics/core/Problem.h"

#include "llvm/ADT/DenseSet.h"

namespace isomer {

/// The arrays at which a chain may be cut: those that several others read.
llvm::DenseSet<Term> findForks(const Problem &problem);

/// Whether a normal term reads so many folds that it is worth a cut.
bool isLongChain(Term term);

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_CHAINS_H
