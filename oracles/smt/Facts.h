// What a proof may assume: that BEFORE's requirements hold. One that holds at
// every position is used at a few, chosen by the goal.

#ifndef ISOMER_ORACLES_SMT_FACTS_H
#define ISOMER_ORACLES_SMT_FACTS_H

#include "oracles/smt/Normalizer.h"

namespace isomer {

/// A requirement in normal form: `condition` at each position in `extents`.
struct Claim {
  Claim(Graph &graph, Normalizer &normalize, const Requirement &requirement);

  Terms extents;
  Term condition;
  bool isAssumption;
};

class Facts {
public:
  Facts(const Problem &problem, Normalizer &normalize);

  /// The facts that may bear on `goal`, whose variables range over `domain`.
  Terms relevantTo(ArrayRef<Term> domain, Term goal) const;
  /// Every fact, at its corners, or at all its positions if they are few.
  Terms samples() const;
  ArrayRef<Claim> claims() const { return all; }

private:
  SmallVector<Terms> cornersOf(const Claim &claim,
                               ArrayRef<Term> variables) const;
  Term instance(const Claim &claim, ArrayRef<Term> position) const;

  Graph &graph;
  std::vector<Claim> all;
};

/// `term`, with the parts that `facts` plainly decide replaced.
Term simplifyUnder(Graph &graph, ArrayRef<Term> facts, Term term);

/// The Element terms in normal terms, not looking into arrays.
Terms readsOf(ArrayRef<Term> terms);

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_FACTS_H
