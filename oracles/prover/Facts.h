// What a proof may assume: that BEFORE's requirements hold. One that holds at
// every position is used at a few, which the search picks.

#ifndef ISOMER_ORACLES_PROVER_FACTS_H
#define ISOMER_ORACLES_PROVER_FACTS_H

#include "oracles/prover/Normalizer.h"

namespace isomer {

/// A requirement in normal form: `condition` at each position in `extents`.
struct Claim {
  Claim(Graph &graph, Normalizer &normalize, const Requirement &requirement);

  Terms extents;
  Term condition;
  bool isAssumption;
};

/// The claim of that number, at one position.
struct FactInstance {
  size_t claim;
  Terms position;
};

class Facts {
public:
  Facts(const Problem &problem, Normalizer &normalize);

  /// For a proof of `goals`, whose variables range over `domain`.
  Terms instantiate(ArrayRef<FactInstance> instances, ArrayRef<Term> domain,
                    ArrayRef<Term> goals) const;
  ArrayRef<Claim> claims() const { return all; }

private:
  Graph &graph;
  std::vector<Claim> all;
};

/// `term`, with the parts that `facts` plainly decide replaced.
Term simplifyUnder(Graph &graph, ArrayRef<Term> facts, Term term);

/// The Element terms in normal terms, not looking into arrays.
Terms readsOf(ArrayRef<Term> terms);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_FACTS_H
